/** Consecutive items in batches of at most `limit.items`, each of which ends once its sizes reach `limit.size`. */
export function* batchesOf<Item>(
  items: Iterable<Item>,
  sizeOf: (item: Item) => number,
  limit: { items: number; size: number },
): Generator<Item[]> {
  let batch: Item[] = [];
  let size = 0;
  for (const item of items) {
    size += sizeOf(item);
    if (batch.push(item) < limit.items && size < limit.size) continue;
    yield batch;
    batch = [];
    size = 0;
  }
  if (batch.length > 0) yield batch;
}
