/** Counting, grouping and numbering in maps. */

export const addTo = <Key>(totals: Map<Key, number>, key: Key, amount = 1) =>
  totals.set(key, (totals.get(key) ?? 0) + amount);

/** The number of a key, in order of first sight. */
export const numberFor = <Key>(numbers: Map<Key, number>, key: Key): number =>
  numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;

/** Where each of some distinct items stands among them. */
export const placesOf = <Item>(items: readonly Item[]) => new Map(items.map((item, place) => [item, place]));

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
