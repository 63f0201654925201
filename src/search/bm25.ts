/** BM25 with the usual constants, and the inverse document frequency that is never negative. */
const K1 = 1.2;
const B = 0.75;

/** A term that occurs `count` times in a document earns count / (count + base + slope · length) of its weight. */
export interface Saturation {
  readonly base: number;
  readonly slope: number;
}

export function saturation(documents: number, tokens: number): Saturation {
  return { base: K1 * (1 - B), slope: K1 * B * (tokens > 0 ? documents / tokens : 1) };
}

export const earnedShare = (count: number, length: number, { base, slope }: Saturation): number =>
  count / (count + base + slope * length);

/** The most that a term can add to a score, if `spread` of the documents have it. */
export const termWeight = (documents: number, spread: number): number =>
  (K1 + 1) * Math.log(1 + (documents - spread + 0.5) / (spread + 0.5));
