/**
 * The indices of the `count` highest scores, best first. Ties go to the lower index. NaN, −∞ and indices that
 * `accept` refuses are left out.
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
