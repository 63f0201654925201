import type { Job, JobClass } from '../entities/job.js';
import type { JobContext, WAIT_FOR_CHILDREN } from '../runtime/worker.js';
import type { App } from './app.js';

/** A group of use cases. `app.use(SomeService)` gives the one instance that an app has of it. */
export abstract class Service {
  constructor(protected readonly app: App) {}
}

/** A kind of job: the default export of a `*.job.ts` file under `services`. */
export interface JobKind<J extends Job = Job> {
  readonly entity: JobClass<J>;
  /** May run more than once for one job, if a worker is lost. */
  run(job: J, context: JobContext, app: App): Promise<J['result'] | typeof WAIT_FOR_CHILDREN>;
}

/** @deprecated Use `defineJob` of job-kind.ts. */
export const defineJob = <J extends Job>(kind: JobKind<J>): JobKind<J> => kind;
