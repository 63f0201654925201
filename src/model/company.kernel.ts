// Finds each term's closest companions. Two terms that meet in c of the runs score NPMI · c/(c + halfTrusted), where
// NPMI = (ln p(a) + ln p(b))/ln p(a, b) − 1.
import { Floats, Ints } from '../math/assembly/arrays';

export let thread: i32;
export let terms: i32;
/** The terms of each run, and the runs of each term, as compressed rows. */
export let runOffsets = changetype<Ints>(0);
export let runTerms = changetype<Ints>(0);
export let termOffsets = changetype<Ints>(0);
export let termRuns = changetype<Ints>(0);
/** ln p for each number of runs, and for each term. */
export let logShares = changetype<Floats>(0);
export let termLogShares = changetype<Floats>(0);
export let halfTrusted: f32;
/** `kept` companions for each term with their scores, the best first. Places that stay empty score zero. */
export let kept: i32;
export let companions = changetype<Ints>(0);
export let scores = changetype<Floats>(0);
/** Two rows of `terms` + 1 for each thread. */
export let scratch = changetype<Ints>(0);

/** Counts in `times` how often each term meets `term`, and lists in `repeated` those that do so twice. */
function countMeetings(term: i32, times: Ints, repeated: Ints, floor: i32): i32 {
  const inRuns = runTerms;
  let found = 0;
  for (let at = termOffsets[term], last = termOffsets[term + 1]; at < last; at++) {
    const run = termRuns[at];
    for (let i = runOffsets[run], end = runOffsets[run + 1]; i < end; i++) {
      const other = inRuns[i];
      const count = max(times[other], floor) + 1;
      times[other] = count;
      repeated[found] = other;
      found += <i32>(count == floor + 2);
    }
  }
  return found;
}

function offer(other: i32, score: f32, others: Ints, best: Floats): void {
  let place = kept - 1;
  for (; place > 0 && best[place - 1] < score; place--) {
    best[place] = best[place - 1];
    others[place] = others[place - 1];
  }
  best[place] = score;
  others[place] = other;
}

export function findCompanions(shard: i32, bounds: Ints): void {
  const times = scratch.from(2 * thread * (terms + 1));
  const repeated = times.from(terms + 1);
  times.clear(terms);
  for (let term = bounds[shard]; term < bounds[shard + 1]; term++) {
    // Counts are kept above a floor that no earlier term's can reach, so nothing needs clearing in between.
    const floor = termOffsets[term];
    const found = countMeetings(term, times, repeated, floor);
    const best = scores.from(term * kept);
    for (let i = 0; i < found; i++) {
      const other = repeated[i];
      const count = times[other] - floor;
      const npmi = (termLogShares[term] + termLogShares[other]) / logShares[count] - 1;
      const score = (npmi * <f32>count) / (<f32>count + halfTrusted);
      if (score > best[kept - 1] && other != term) offer(other, score, companions.from(term * kept), best);
    }
  }
}
