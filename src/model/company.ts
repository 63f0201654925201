/** The company that each term keeps in a corpus. Topics alone cannot tell the rare terms of one topic apart. */
import { selectRows, shardRows, transpose, type SparseMatrix } from '../math/matrix.js';
import { sampleOf } from '../math/random.js';
import { shardCount } from '../math/products.js';
import { SparseBuilder } from '../math/sparse-builder.js';
import { Kernel, threadsFor } from '../math/workspace.js';

const kernel = new Kernel<'findCompanions'>(new URL('./company.wasm', import.meta.url));

/** A term keeps this many companions. */
const COMPANIONS = 24;
/** Terms meet if they are in the same run of this many of a document's different terms. It bounds the work on a long one. */
const REACH = 300;
/** A larger corpus is sampled down to this many entries. */
const MOST_ENTRIES = 2_000_000;
/** Evidence that was seen this often counts half. Chosen on 20 Newsgroups, and confirmed on questions. */
const HALF_TRUSTED = 8;

/** From 0 to 1: how far to trust what has been seen `times` times. */
export const trustIn = (times: number): number => times / (times + HALF_TRUSTED);

/**
 * Adds a `company` to the result of `work`. It is terms × terms: each term's closest companions, by the NPMI of their
 * meetings times the trust in that. One meeting counts for nothing, so the table tells nothing of any one document.
 * Helper threads find it during `work`, since a fit leaves them idle while it prepares its start.
 */
export function withCompany<Result extends object>(
  counts: SparseMatrix,
  threads: number,
  work: () => Promise<Result>,
): Promise<Result & { company: SparseMatrix }> {
  const runs = inRuns(sampled(counts));
  const { offsets, indices } = transpose(runs);
  const terms = runs.columns;
  const logShares = Float32Array.from({ length: runs.rows + 1 }, (_, count) =>
    Math.log(count / (runs.rows + 1)),
  );
  const termLogShares = Float32Array.from(
    { length: terms },
    (_, term) => logShares[offsets[term + 1] - offsets[term]],
  );
  // A meeting takes about as long as four multiply-adds.
  return kernel.borrow(threadsFor((4 * indices.length ** 2) / (runs.rows || 1), threads), async (space) => {
    const companions = space.ints(terms * COMPANIONS);
    const scores = space.floats(terms * COMPANIONS);
    space.bind({
      terms,
      runOffsets: space.copy(runs.offsets),
      runTerms: space.copy(runs.indices),
      termOffsets: space.copy(offsets),
      termRuns: space.copy(indices),
      logShares: space.copy(logShares),
      termLogShares: space.copy(termLogShares),
      halfTrusted: HALF_TRUSTED,
      kept: COMPANIONS,
      companions,
      scores,
      scratch: space.ints(2 * space.threads * (terms + 1)),
    });
    const shards = shardCount(indices.length);
    const finish = space.begin('findCompanions', shards, space.copy(shardRows(offsets, shards)));
    const result = await work();
    finish();

    const company = new SparseBuilder();
    for (let i = 0; i < scores.length; i++) {
      if (scores[i] > 0) company.add(companions[i], scores[i]);
      if ((i + 1) % COMPANIONS === 0) company.endRow();
    }
    return { ...result, company: company.build(terms) };
  });
}

function sampled(counts: SparseMatrix): SparseMatrix {
  const share = MOST_ENTRIES / counts.indices.length;
  return share < 1 ? selectRows(counts, sampleOf(counts.rows, Math.ceil(share * counts.rows), 1)) : counts;
}

/** Cuts each row into equal runs within `REACH`. Its terms are in the order in which the text first has them. */
function inRuns(counts: SparseMatrix): SparseMatrix {
  const offsets = [0];
  for (let row = 0; row < counts.rows; row++) {
    const length = counts.offsets[row + 1] - counts.offsets[row];
    const runs = Math.ceil(length / REACH);
    for (let run = 1; run <= runs; run++)
      offsets.push(counts.offsets[row] + Math.round((run * length) / runs));
  }
  return { ...counts, rows: offsets.length - 1, offsets: Int32Array.from(offsets) };
}
