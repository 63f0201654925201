import type { z } from 'zod';
import { LexiconGrower, type GrownWord } from '../../linguistics/sentiment/growth.js';
import { Terminology, type TechnicalTerm, type termMeasure } from '../../linguistics/terminology.js';
import { defineTask } from '../../runtime/task.js';
import { sampleTexts, type DocumentSample } from './stored.js';

export type Mining = { readonly minCount: number } & (
  | { readonly measure: z.output<typeof termMeasure> }
  | { readonly positive: readonly string[]; readonly negative: readonly string[] }
);

/** Only this many results are kept, which is the most that `first` allows. */
const MAX_RESULTS = 10_000;

/** The terminology of some documents if given a measure, and otherwise the sentiment words that grow from seeds. */
export default defineTask(
  import.meta.url,
  async (order: DocumentSample & Mining, context): Promise<TechnicalTerm[] | GrownWord[]> => {
    const miner =
      'measure' in order ? new Terminology(order.measure) : new LexiconGrower(order.positive, order.negative);
    for await (const [, text] of sampleTexts(context, order)) miner.add(text);
    return miner.rank(order.minCount).slice(0, MAX_RESULTS);
  },
);
