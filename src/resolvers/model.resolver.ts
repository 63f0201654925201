import { GraphQLJSON } from 'graphql-scalars';
import { Arg, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Corpus } from '../entities/corpus.js';
import { JobStatus } from '../entities/job.js';
import { Model } from '../entities/model.js';
import { completeReport } from '../model/report.js';
import { IdOf, JobMutation, NameOf, Paged } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { FitReport } from '../schema/fit-types.js';
import { Input } from '../schema/option-types.js';
import { Trace } from '../schema/trace-types.js';
import { Jobs } from '../services/jobs.js';
import {
  editTopicsInput,
  extendModelInput,
  fitModelInput,
  Fitting,
  refitModelInput,
} from '../services/models/fitting.js';
import { Models, updateModelInput } from '../services/models/models.js';
import { Service } from '../services/service.js';
import type { PageRequest } from '../storage/paging.js';

const ModelConnection = connectionOf(Model);

@Resolver(() => Corpus)
export class CorpusModelsResolver extends Service {
  private readonly jobs = this.app.use(Jobs);

  @FieldResolver(() => Model, {
    nullable: true,
    description: 'The latest model that has succeeded under a name, or else the latest.',
  })
  model(@Root() corpus: Corpus, @NameOf('model', 'name') name: string, @Ctx() context: Context) {
    return context.namedIn(corpus, Model, name);
  }

  @FieldResolver(() => ModelConnection, { description: 'Its models, oldest first.' })
  models(
    @Root() { id }: Corpus,
    @Paged(50) page: PageRequest,
    @Arg('status', () => JobStatus, { nullable: true, description: 'Only models with this status.' })
    status: JobStatus | undefined,
    @Input(
      'includeReplaced',
      z.boolean().default(false).describe('Also those whose name a refit has taken over.'),
    )
    includeReplaced: boolean,
    @Ctx() context: Context,
  ) {
    return paginate(context, this.jobs.listing(Model, { corpusId: id, status, includeReplaced }), page);
  }
}

@Resolver(() => Model)
export class ModelResolver extends Service {
  private readonly jobs = this.app.use(Jobs);
  private readonly models = this.app.use(Models);
  private readonly fitting = this.app.use(Fitting);

  @Query(() => Model, { description: 'A model by its id, also one whose name a refit has taken over.' })
  model(@IdOf('model') id: string) {
    return this.jobs.get(Model, id);
  }

  @FieldResolver(() => Corpus, { description: 'The corpus that it was fitted on.' })
  corpus(@Root() model: Model, @Ctx() context: Context) {
    return context.corpusOf(model);
  }

  @FieldResolver(() => Boolean, { description: 'Whether the corpus has changed since the fit.' })
  async stale(@Root() model: Model, @Ctx() context: Context) {
    return (await context.corpusOf(model)).revision > model.revision;
  }

  @FieldResolver(() => GraphQLJSON, {
    name: 'settings',
    description:
      'All that was asked for or chosen, with the version. With a `corpus` it is a FitModelInput that gives the same model.',
  })
  fitSettings(@Root() model: Model) {
    return this.models.settings(model);
  }

  @FieldResolver(() => Model, {
    nullable: true,
    description:
      'The model that it was refitted, started or edited from, or whose name it took over. Null if that is gone.',
  })
  parent(@Root() { settings }: Model, @Ctx() context: Context) {
    const id = settings.parent ?? settings.warmStart?.id;
    return id && context.findJob(id);
  }

  @FieldResolver(() => GraphQLJSON, {
    nullable: true,
    description:
      'What `editTopics` did to its `parent`, or null if it was fitted. After an edit, `settings` describe a fresh fit with as many topics.',
  })
  edits(@Root() { settings }: Model) {
    return settings.edits;
  }

  @FieldResolver(() => FitReport, {
    nullable: true,
    description: 'What the fit saw. Null unless it has succeeded.',
  })
  report(@Root() { id, result }: Model) {
    return result && { id: `${id}:report`, ...completeReport(result.report) };
  }

  @FieldResolver(() => Trace, { description: 'How the fit went, or is going.' })
  async trace(@Root() model: Model) {
    return { id: `${model.id}:trace`, ...(await this.models.trace(model)) };
  }

  @JobMutation(Model, 'Fits a model, as a job.')
  fitModel(@Input('input', fitModelInput) input: z.output<typeof fitModelInput>) {
    return this.fitting.submit(input);
  }

  @JobMutation(
    Model,
    'Fits the corpus again as an older model was fitted, but for what you change. Labels go to the topics that are found again.',
  )
  refitModel(@Input('input', refitModelInput) input: z.output<typeof refitModelInput>) {
    return this.fitting.refit(input);
  }

  @JobMutation(
    Model,
    "Makes a new model by merging, splitting or dropping an older one's topics. The others keep their terms and labels.",
  )
  editTopics(@Input('input', editTopicsInput) input: z.output<typeof editTopicsInput>) {
    return this.fitting.edit(input);
  }

  @JobMutation(
    Model,
    'Brings a model up to date with the documents added since its fit. Its topics keep their numbers and labels, and its `emergingTopics` follow them.',
  )
  extendModel(@Input('input', extendModelInput) input: z.output<typeof extendModelInput>) {
    return this.fitting.extend(input);
  }

  @Mutation(() => Model, {
    description: 'Renames a model, or labels its topics. Its id will do for its name.',
  })
  updateModel(
    @NameOf('corpus') corpus: string,
    @NameOf('model', 'name') name: string,
    @Input('input', updateModelInput) input: z.output<typeof updateModelInput>,
  ) {
    return this.models.update(corpus, name, input);
  }

  @Mutation(() => ID, {
    description: 'Deletes a model, and the earlier ones that bore its name. Returns its id.',
  })
  async deleteModel(@NameOf('corpus') corpus: string, @NameOf('model', 'name') name: string) {
    return this.jobs.deleteNamed(Model, await this.jobs.nameIn(corpus, name));
  }
}
