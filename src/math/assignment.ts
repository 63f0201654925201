import type { DenseMatrix } from './matrix.js';

/**
 * Pairs rows with columns, one to one, so that the scores of the pairs have the largest sum. Returns the column of
 * each row, or −1 for rows that are left over. This is the Hungarian method by shortest augmenting paths.
 * `pace` is awaited after each path.
 */
export async function bestAssignment(scores: DenseMatrix, pace?: () => Promise<void>): Promise<Int32Array> {
  // Every member of the smaller side finds a partner.
  const flipped = scores.rows > scores.columns;
  const seekers = Math.min(scores.rows, scores.columns);
  const places = Math.max(scores.rows, scores.columns);
  const seekerStride = flipped ? 1 : scores.columns;
  const placeStride = flipped ? scores.columns : 1;
  const seekerPrices = new Float64Array(seekers);
  const placePrices = new Float64Array(places + 1);
  // Each path starts at an extra place, which holds the newcomer.
  const entry = places;
  const holders = new Int32Array(places + 1).fill(-1);
  const previous = new Int32Array(places);

  for (let newcomer = 0; newcomer < seekers; newcomer++) {
    const slack = new Float64Array(places).fill(Infinity);
    const reached = new Uint8Array(places + 1);
    let place = entry;
    for (holders[entry] = newcomer; holders[place] >= 0;) {
      reached[place] = 1;
      const seeker = holders[place];
      let nearest = -1;
      for (let other = 0; other < places; other++) {
        if (reached[other]) continue;
        const cost = -scores.values[seeker * seekerStride + other * placeStride];
        const reduced = cost - seekerPrices[seeker] - placePrices[other];
        if (reduced < slack[other]) {
          slack[other] = reduced;
          previous[other] = place;
        }
        if (nearest < 0 || slack[other] < slack[nearest]) nearest = other;
      }
      const step = slack[nearest];
      for (let other = 0; other <= places; other++) {
        if (reached[other]) {
          seekerPrices[holders[other]] += step;
          placePrices[other] -= step;
        } else slack[other] -= step;
      }
      place = nearest;
    }
    for (; place !== entry; place = previous[place]) holders[place] = holders[previous[place]];
    await pace?.();
  }

  if (flipped) return holders.slice(0, places);
  return Int32Array.from({ length: seekers }, (_, seeker) => holders.indexOf(seeker));
}
