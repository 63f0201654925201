/**
 * The indices of the `count` highest scores, best first. Ties go to the lower index. NaN, −∞ and indices that
 * `accept` refuses are left out. It is asked only about those that might lead, and may lower their scores.
 */
export function topIndices(
  scores: ArrayLike<number>,
  count: number,
  accept?: (index: number) => boolean,
): number[] {
  const best: number[] = [];
  if (count <= 0) return best;
  const trim = () => best.sort((a, b) => scores[b] - scores[a] || a - b).splice(count);
  let bar = -Infinity;
  for (let index = 0; index < scores.length; index++) {
    if (!(scores[index] > bar) || (accept && !accept(index))) continue;
    if (best.push(index) < 2 * count + 8) continue;
    trim();
    bar = scores[best[count - 1]];
  }
  trim();
  return best;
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
