import {
  Arg,
  Ctx,
  ID,
  Mutation,
  Query,
  Resolver,
  Root,
  Subscription,
  type SubscribeResolverData,
} from 'type-graphql';
import { z } from 'zod';
import { Job, JobStatus } from '../entities/job.js';
import { IdOf, Paged } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import { resultType } from '../schema/result-type.js';
import { TraceStep } from '../schema/trace-types.js';
import { Jobs } from '../services/jobs.js';
import { Service } from '../services/service.js';
import type { PageRequest } from '../storage/paging.js';
import type * as jobs from '../services/jobs.js';

const JobUpdate = resultType<jobs.JobUpdate>('JobUpdate', 'A change in a running job.', {
  job: [Job, 'The job as it is now.'],
  steps: [[TraceStep], 'The iterations since the last update. The first update has all those so far.'],
});

const JobConnection = connectionOf(Job);
const onlyUnfinished = z.boolean().default(false).describe('Only jobs that are queued or running.');

async function subscribe({
  args,
  context,
}: SubscribeResolverData<unknown, { id: string; after?: number }, Context>) {
  const jobs = context.app.use(Jobs);
  return jobs.updates((await jobs.get(Job, args.id)).id, args.after ?? 0);
}

@Resolver()
export class JobResolver extends Service {
  private readonly service = this.app.use(Jobs);

  @Query(() => JobConnection, { description: 'Jobs of every kind and corpus, newest first.' })
  jobs(
    @Paged(50) page: PageRequest,
    @Arg('status', () => JobStatus, { nullable: true, description: 'Only jobs with this status.' })
    status: JobStatus | undefined,
    @Input('unfinished', onlyUnfinished) unfinished: boolean,
    @Ctx() context: Context,
  ) {
    return paginate(
      context,
      { ...this.service.listing(Job, { status, unfinished, includeReplaced: true }), descending: true },
      page,
    );
  }

  @Mutation(() => Job, {
    description: 'Stops a job and the jobs that belong to it. One that has finished stays as it is.',
  })
  cancel(@IdOf('job') id: string) {
    return this.service.cancel(id);
  }

  @Mutation(() => ID, {
    description:
      'Deletes a job of any kind, with its results and the jobs that belong to it. Models of an experiment that you have renamed, labelled or kept stay. Returns its id.',
  })
  deleteJob(@IdOf('job') id: string) {
    return this.service.delete(Job, id);
  }

  @Subscription(() => JobUpdate, {
    subscribe,
    description: "Streams a job's progress and trace, and ends when the job does.",
  })
  jobUpdates(
    @Root() update: jobs.JobUpdate,
    @IdOf('job') _id: string,
    @Input(
      'after',
      z.int().default(0).describe('The last iteration that you have. Only later steps are sent.'),
    )
    _after: number,
  ) {
    return update;
  }
}
