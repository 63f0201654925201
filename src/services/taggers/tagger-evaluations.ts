import { z } from 'zod';
import type { Evaluation } from '../../entities/evaluation.js';
import { LatentError, quote } from '../../errors.js';
import { taggerScoring } from '../../evaluation/tagging.js';
import { optionGroup } from '../../options.js';
import { snapshotOf } from '../../storage/document-reader.js';
import { Corpora } from '../corpora/corpora.js';
import { Evaluations } from '../evaluations/evaluations.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import { Taggers } from './taggers.js';
import evaluator from './tags.evaluator.js';

export const evaluateTaggerInput = optionGroup('EvaluateTaggerInput', 'Which tagger to score, and on what.', {
  corpus: entityName.describe("The name of the tagger's corpus."),
  tagger: entityName.describe('The name of the tagger.'),
  testCorpus: entityName
    .optional()
    .describe(
      "Another corpus, whose tagged documents are the test. By default some of the tagger's own are held out from a second fit.",
    ),
  heldOutShare: z
    .number()
    .gt(0)
    .max(0.5)
    .default(0.15)
    .describe('The share of tagged documents to hold out, up to 10,000 of them, if there is no testCorpus.'),
  seed: z.int32().default(1).describe('Chooses the held-out documents.'),
  ...taggerScoring.shape,
});

export class TaggerEvaluations extends Service {
  /** Queues an evaluation on the corpora as they are now. */
  async submit({
    corpus,
    tagger,
    testCorpus,
    ...options
  }: z.output<typeof evaluateTaggerInput>): Promise<Evaluation> {
    if (testCorpus === corpus) {
      const remedy = 'Leave it out, and documents are held out for you.';
      throw new LatentError(
        'BAD_INPUT',
        `testCorpus is ${quote(corpus)}, which the tagger has seen. ${remedy}`,
      );
    }
    const now = async (name: string) => snapshotOf(await this.app.use(Corpora).named(name));
    const subject = await this.app.use(Taggers).named(corpus, tagger);
    const test = testCorpus === undefined ? undefined : await now(testCorpus);
    return this.app
      .use(Evaluations)
      .submit(evaluator, { ...options, test }, { subject, snapshot: await now(corpus) });
  }
}
