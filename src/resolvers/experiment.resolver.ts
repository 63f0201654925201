import { Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { z } from 'zod';
import { Corpus } from '../entities/corpus.js';
import { Evaluation } from '../entities/evaluation.js';
import { Experiment } from '../entities/experiment.js';
import { bestRun } from '../evaluation/leaderboard.js';
import { metric } from '../evaluation/metrics.js';
import { IdOf, JobMutation, NameOf, Paged } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Candidate } from '../schema/evaluation-types.js';
import { Input, optionType } from '../schema/option-types.js';
import { experimentInput, Experiments, standingsOf } from '../services/experiments/experiments.js';
import { Jobs } from '../services/jobs.js';
import { Service } from '../services/service.js';
import type { PageRequest } from '../storage/paging.js';

const ExperimentConnection = connectionOf(Experiment);

@Resolver(() => Corpus)
export class CorpusExperimentsResolver extends Service {
  private readonly jobs = this.app.use(Jobs);

  @FieldResolver(() => Experiment, {
    nullable: true,
    description: 'The latest experiment that has succeeded under a name, or else the latest.',
  })
  experiment(@Root() { id }: Corpus, @NameOf('experiment', 'name') name: string, @Ctx() context: Context) {
    return context.named(Experiment, { corpusId: id, name });
  }

  @FieldResolver(() => ExperimentConnection, { description: 'All its experiments, oldest first.' })
  experiments(@Root() { id }: Corpus, @Paged(50) page: PageRequest, @Ctx() context: Context) {
    const listing = this.jobs.listing(Experiment, { corpusId: id, includeReplaced: true });
    return paginate(context, listing, page);
  }
}

@Resolver(() => Experiment)
export class ExperimentResolver extends Service {
  private readonly service = this.app.use(Experiments);
  private readonly jobs = this.app.use(Jobs);

  @Query(() => Experiment, { description: 'An experiment by its id, whether or not it still has its name.' })
  experiment(@IdOf('experiment') id: string) {
    return this.jobs.get(Experiment, id);
  }

  @FieldResolver(() => Corpus, { description: 'The corpus that it was run on.' })
  corpus(@Root() experiment: Experiment, @Ctx() context: Context) {
    return context.corpusOf(experiment);
  }

  @FieldResolver(() => optionType(metric), { description: 'The metric that ranks the leaderboard.' })
  criterion(@Root() experiment: Experiment) {
    return experiment.settings.criterion;
  }

  @FieldResolver(() => [Evaluation], {
    description: 'Each fit with its scores or its error, in the order of the grid.',
  })
  runs(@Root() { id }: Experiment, @Ctx() context: Context) {
    return context.load('runs', id, (ids) => this.service.runsOf(ids));
  }

  @FieldResolver(() => [Candidate], {
    description:
      'The candidates by their mean criterion so far, best first. Those that cannot be compared, as on samples of different sizes, are ranked apart.',
  })
  async leaderboard(@Root() experiment: Experiment, @Ctx() context: Context) {
    return standingsOf(experiment, await this.runs(experiment, context));
  }

  @FieldResolver(() => Evaluation, {
    nullable: true,
    description:
      'The best run of the candidate that leads on the largest sample. Null while no run has a value for the criterion, and an error if the criterion cannot compare the runs.',
  })
  async best(@Root() experiment: Experiment, @Ctx() context: Context) {
    return bestRun(await this.leaderboard(experiment, context), experiment.settings.criterion);
  }

  @JobMutation(Experiment, 'Fits and scores a grid of models, as jobs. It succeeds if any run does.')
  runExperiment(@Input('input', experimentInput) input: z.output<typeof experimentInput>) {
    return this.service.submit(input);
  }

  @Mutation(() => ID, {
    description:
      'Deletes an experiment and the earlier ones that bore its name, with all their models that you have not renamed, labelled or kept. Returns its id.',
  })
  async deleteExperiment(@NameOf('corpus') corpus: string, @NameOf('experiment', 'name') name: string) {
    return this.jobs.deleteNamed(Experiment, await this.jobs.nameIn(corpus, name));
  }
}
