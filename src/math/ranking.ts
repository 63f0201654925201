/**
 * The indices of the `count` highest scores, best first. Ties go to the lower index. NaN, −∞ and indices that
 * `accept` refuses are left out. It is asked only about those that might lead, and may lower their scores.
 */
export function topIndices(
  scores: ArrayLike<number>,
  count: number,
  accept?: (index: number) => boolean,
): number[] {
  // A binary heap of the leaders so far, with the least of them at its root.
  const heap: number[] = [];
  if (count <= 0) return heap;
  let bar = -Infinity;
  for (let index = 0; index < scores.length; index++) {
    if (!(scores[index] > bar) || (accept && !(accept(index) && scores[index] > bar))) continue;
    if (heap.length >= count) sink(heap, heap.length, scores, index, 0);
    else if (heap.push(index) >= count) arrange(heap, scores);
    if (heap.length >= count) bar = scores[heap[0]];
  }
  if (heap.length < count) arrange(heap, scores);
  for (let size = heap.length - 1; size > 0; size--) {
    const last = heap[size];
    heap[size] = heap[0];
    sink(heap, size, scores, last, 0);
  }
  return heap;
}

function arrange(heap: number[], scores: ArrayLike<number>): void {
  for (let place = (heap.length >> 1) - 1; place >= 0; place--)
    sink(heap, heap.length, scores, heap[place], place);
}

const ranksBelow = (scores: ArrayLike<number>, a: number, b: number) =>
  scores[a] < scores[b] || (scores[a] === scores[b] && a > b);

/** Puts `index` at `place` in a heap of `size`, or as far below it as it belongs. */
function sink(heap: number[], size: number, scores: ArrayLike<number>, index: number, place: number): void {
  for (let child = 2 * place + 1; child < size; child = 2 * place + 1) {
    if (child + 1 < size && ranksBelow(scores, heap[child + 1], heap[child])) child++;
    if (!ranksBelow(scores, heap[child], index)) break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = index;
}

/** The first index from `low` up to `high` that is not `before` the place sought, or `high`. A binary search. */
export function bisect(low: number, high: number, before: (index: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (before(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where `value` stands among ascending values, or −1. */
export function indexIn(ascending: Int32Array, value: number): number {
  const index = bisect(0, ascending.length, (at) => ascending[at] < value);
  return ascending[index] === value ? index : -1;
}
