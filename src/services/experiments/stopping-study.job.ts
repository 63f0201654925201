import type { StoppingStudy } from '../../entities/stopping-study.js';
import { randomTrials, repeatedTrials, studyStopping } from '../../evaluation/stopping-study.js';
import { countCorpus } from '../../model/counting.js';
import { textsOf } from '../../model/documents.js';
import { fitCounts } from '../../model/fit.js';
import { stoppingInput } from '../../plugins/stopping.js';
import { modelPages } from '../encoders/stored-vectors.js';
import { defineJob } from '../job-kind.js';

export default defineJob<StoppingStudy>('stopping-study', import.meta.url, async (study, context) => {
  const { corpusId, revision, settings } = study;
  const { registry, threads, progress } = context;
  const plugin = registry.get(settings.plugin);

  async function corpusTrials(corpusId: string) {
    const texts = textsOf(modelPages(context, { corpusId, revision: revision! }, {}));
    const counts = await countCorpus(texts, settings.pipeline.analysis, { threads });
    // A fit of one iteration settles the matrix and the number of topics, with the checks of any other fit.
    const stopping = stoppingInput.parse({ maxIterations: 1 });
    const { model, matrix } = await fitCounts(counts, { ...settings, stopping }, plugin, { threads });
    return repeatedTrials(settings.trials, { matrix, options: model.data.options });
  }

  const trials = corpusId ? await corpusTrials(corpusId) : randomTrials(settings.trials, settings.options);
  return studyStopping(plugin, trials, settings, {
    threads,
    onTrial: (done) => progress(done / settings.trials),
  });
});
