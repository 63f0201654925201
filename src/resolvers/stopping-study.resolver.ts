import { Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import type { z } from 'zod';
import { Corpus } from '../entities/corpus.js';
import { StoppingStudy } from '../entities/stopping-study.js';
import { JobMutation, Paged } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { StoppingResult } from '../schema/evaluation-types.js';
import { Input } from '../schema/option-types.js';
import { StoppingStudies, stoppingStudyInput } from '../services/experiments/stopping-studies.js';
import { Jobs } from '../services/jobs.js';
import { Service } from '../services/service.js';
import type { PageRequest } from '../storage/paging.js';

const StoppingStudyConnection = connectionOf(StoppingStudy);

@Resolver(() => StoppingStudy)
export class StoppingStudyResolver extends Service {
  private readonly jobs = this.app.use(Jobs);
  private readonly studies = this.app.use(StoppingStudies);

  @FieldResolver(() => [StoppingResult], {
    description: 'The fixed counts, then the rules. None until it has succeeded.',
  })
  results(@Root() study: StoppingStudy) {
    return study.result?.results ?? [];
  }

  @FieldResolver(() => Corpus, {
    nullable: true,
    description: 'Its corpus. Null for a study of random matrices.',
  })
  corpus(@Root() { corpusId }: StoppingStudy, @Ctx() context: Context) {
    return corpusId && context.corpusOf({ corpusId });
  }

  @Query(() => StoppingStudyConnection, {
    description: 'All stopping-rule studies, oldest first. `deleteJob` deletes one.',
  })
  stoppingStudies(@Paged(50) page: PageRequest, @Ctx() context: Context) {
    return paginate(context, this.jobs.listing(StoppingStudy, { includeReplaced: true }), page);
  }

  @JobMutation(StoppingStudy, 'Compares the stopping rules on a corpus or on random matrices, as a job.')
  studyStopping(@Input('input', stoppingStudyInput) input: z.output<typeof stoppingStudyInput>) {
    return this.studies.submit(input);
  }
}
