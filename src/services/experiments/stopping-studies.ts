import { z } from 'zod';
import { StoppingStudy } from '../../entities/stopping-study.js';
import { stoppingStudyOptions } from '../../evaluation/stopping-study.js';
import { resolveFit } from '../../model/settings.js';
import { optionGroup } from '../../options.js';
import { algorithmInput } from '../../plugins/registry.js';
import { snapshotOf } from '../../storage/snapshot.js';
import { pipelineInput } from '../../text/pipeline.js';
import { Corpora } from '../corpora/corpora.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';

const RANDOM_TRIALS = 1000;
const CORPUS_TRIALS = 3;

export const stoppingStudyInput = optionGroup('StoppingStudyInput', 'What to study the stopping rules on.', {
  corpus: entityName
    .optional()
    .describe('The name of a corpus. Without one, the study is of random matrices.'),
  algorithm: algorithmInput.optional().describe('One plugin that reports a likelihood, by default plsa.'),
  pipeline: pipelineInput.optional(),
  trials: z
    .int()
    .min(1)
    .max(10_000)
    .optional()
    .describe(
      `How many fits. By default ${RANDOM_TRIALS} random matrices, or ${CORPUS_TRIALS} seeds on a corpus.`,
    ),
  ...stoppingStudyOptions.shape,
});

export class StoppingStudies extends Service {
  private readonly corpora = this.app.use(Corpora);

  async submit(input: z.output<typeof stoppingStudyInput>): Promise<StoppingStudy> {
    const {
      corpus,
      algorithm = { plsa: {} },
      pipeline,
      trials = corpus ? CORPUS_TRIALS : RANDOM_TRIALS,
      ...options
    } = input;
    const { stopping, ...fit } = resolveFit({ algorithm, pipeline }, this.app.registry);
    const snapshot = corpus === undefined ? {} : snapshotOf(await this.corpora.named(corpus));
    return this.app.queue.submit(StoppingStudy, { ...snapshot, settings: { ...fit, ...options, trials } });
  }
}
