import { countsOf } from '../../evaluation/corpus.js';
import type { SampledFit } from '../../evaluation/grid.js';
import type { TaskContext } from '../../runtime/task.js';
import type { Snapshot } from '../../storage/document-reader.js';
import { corpusCounts } from '../corpora/corpus-counts.js';
import { corpusTokens, sampleCorpus } from '../evaluations/corpus-tokens.js';

/** The counts that a fit is of: those of the snapshot, or in an experiment those of a sample of it. */
export async function countsToFit(
  context: TaskContext,
  snapshot: Snapshot,
  { pipeline, sampleSize, options }: SampledFit,
): ReturnType<typeof corpusCounts> {
  const whole = await corpusCounts(context, snapshot, pipeline.analysis);
  if (sampleSize === undefined) return whole;
  const { analysis, words } = whole.counts;
  const corpus = { ...(await corpusTokens(context, snapshot, analysis)), words };
  const sample = await sampleCorpus(corpus, sampleSize, options.seed);
  return { counts: countsOf(sample), positions: sample.positions };
}
