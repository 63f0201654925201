import type { StoppingStudy } from '../../entities/stopping-study.js';
import {
  randomTrials,
  repeatedTrials,
  studyStopping,
  type StoppingFindings,
} from '../../evaluation/stopping-study.js';
import type { TaskContext } from '../../runtime/task.js';
import { fitCounts } from '../../model/fit.js';
import { stoppingInput } from '../../plugins/stopping.js';
import { corpusCounts } from '../corpora/corpus-counts.js';

export default async function stoppingTask(
  { corpusId, revision, settings }: Pick<StoppingStudy, 'corpusId' | 'revision' | 'settings'>,
  context: TaskContext,
): Promise<StoppingFindings> {
  const { registry, threads, progress } = context;
  const plugin = registry.get(settings.plugin);

  async function corpusTrials(corpusId: string) {
    const { counts } = await corpusCounts(
      context,
      { corpusId, revision: revision! },
      settings.pipeline.analysis,
    );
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
}
