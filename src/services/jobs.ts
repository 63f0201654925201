import { RUN } from '../entities/evaluation.js';
import { isFinished, Job, JobStatus, type JobClass } from '../entities/job.js';
import { LatentError, quote } from '../errors.js';
import type { TraceStep } from '../plugins/trace.js';
import { announce } from '../runtime/events.js';
import { unfinished, type NewJob, type Submission } from '../runtime/queue.js';
import { WAIT_FOR_CHILDREN } from '../runtime/worker.js';
import type { Listing } from '../storage/paging.js';
import { allOf, sql, type Sql } from '../storage/sql.js';
import { Corpora } from './corpora/corpora.js';
import { isUuid } from './names.js';
import { Service } from './service.js';

export interface JobFilter {
  readonly corpusId?: string;

  readonly status?: JobStatus;
  /** Only those that are queued or running. */
  readonly unfinished?: boolean;
  /** Also list the jobs whose name a later one has taken over. */
  readonly includeReplaced?: boolean;
  readonly where?: Sql;
}

export interface JobName {
  /** Null for a job that belongs to no corpus. */
  readonly corpusId: string | null;
  readonly name: string;
}

export interface JobUpdate {
  readonly job: Job;
  readonly steps: TraceStep[];
}

const inCorpus = (id: string | null) => (id === null ? sql`corpus_id IS NULL` : sql`corpus_id = ${id}`);

/** What all kinds of job have in common: finding, listing, following, renaming, cancelling and deleting. */
export class Jobs extends Service {
  private readonly corpora = this.app.use(Corpora);

  /** A job's name within the corpus that is named `corpus`. */
  async nameIn(corpus: string, name: string): Promise<JobName> {
    return { corpusId: (await this.corpora.named(corpus)).id, name };
  }

  async byIds(ids: readonly string[]): Promise<(Job | undefined)[]> {
    const jobs = await this.app.database.select(
      Job,
      sql`SELECT * FROM jobs WHERE id = ANY(${ids.filter(isUuid)})`,
    );
    const found = new Map(jobs.map((job) => [job.id, job]));
    return ids.map((id) => found.get(id));
  }

  async get<J extends Job>(entity: JobClass<J>, id: string): Promise<J> {
    const [job] = await this.byIds([id]);
    if (job instanceof entity) return job;
    throw new LatentError('NOT_FOUND', `There is no ${entity.name.toLowerCase()} with the id ${quote(id)}.`);
  }

  /** For each name, the latest job that has succeeded under it, or else the latest, or else a NOT_FOUND error. */
  async byNames<J extends Job>(entity: JobClass<J>, names: readonly JobName[]): Promise<(J | LatentError)[]> {
    const { database } = this.app;
    const corpora = names.flatMap(({ corpusId }) => corpusId ?? []);
    const jobs = await database.select(
      entity,
      sql`SELECT DISTINCT ON (corpus_id, name) * FROM jobs
          WHERE (corpus_id = ANY(${corpora}) OR corpus_id IS NULL) AND kind = ${database.kindOf(entity)} AND name = ANY(${names.map(({ name }) => name)})
          ORDER BY corpus_id, name, status = 'SUCCEEDED' DESC, sequence DESC`,
    );
    return names.map(
      ({ corpusId, name }) =>
        jobs.find((job) => job.corpusId === corpusId && job.name === name) ??
        new LatentError(
          'NOT_FOUND',
          `There is no ${entity.name.toLowerCase()} named ${quote(name)}${corpusId ? ' in this corpus' : ''}.`,
        ),
    );
  }

  async named<J extends Job>(entity: JobClass<J>, name: JobName): Promise<J> {
    const [job] = await this.byNames(entity, [name]);
    if (job instanceof Error) throw job;
    return job;
  }

  /** As `named`, but the id of a job of that corpus will do for its name, and so reaches one that was replaced. */
  async referredTo<J extends Job>(entity: JobClass<J>, reference: JobName): Promise<J> {
    const [job] = await this.byIds([reference.name]);
    return job instanceof entity && job.corpusId === reference.corpusId ? job : this.named(entity, reference);
  }

  /** Jobs of one kind, or of all with `Job`, oldest first. */
  listing<J extends Job>(
    entity: JobClass<J>,
    { corpusId, status, includeReplaced, where, ...filter }: JobFilter,
  ): Listing<J> {
    const replaced = sql`EXISTS (
      SELECT FROM jobs AS later WHERE later.corpus_id IS NOT DISTINCT FROM jobs.corpus_id AND later.kind = jobs.kind
      AND later.name = jobs.name AND later.sequence > jobs.sequence AND later.status = 'SUCCEEDED')`;
    const conditions = allOf(
      entity !== Job && sql`kind = ${this.app.database.kindOf(entity)}`,
      corpusId && inCorpus(corpusId),

      status && sql`status = ${status}`,
      filter.unfinished && unfinished,
      !includeReplaced && sql`NOT ${replaced}`,
      where,
    );
    return { entity, table: sql`jobs`, where: conditions, key: sql`sequence` };
  }

  /** Each change of a job until it finishes, with the steps of its trace that are new and come `after` an iteration. */
  async *updates(id: string, after: number): AsyncGenerator<JobUpdate> {
    let last = '';
    let iteration = after;
    for await (const job of this.app.queue.follow(id, { progress: true })) {
      const steps = await this.steps(job, iteration);
      iteration = steps.at(-1)?.iteration ?? iteration;
      const state = `${job.status} ${job.progress} ${iteration}`;
      if (state !== last) yield { job, steps };
      if (isFinished(job)) return;
      last = state;
    }
  }

  /** The steps that a job has reported after the iteration `after`. */
  async steps({ id }: Job, after = 0): Promise<TraceStep[]> {
    const statement = sql`SELECT step FROM trace_steps WHERE job_id = ${id} AND iteration > ${after} ORDER BY iteration`;
    return (await this.app.database.query<{ step: TraceStep }>(statement)).map(({ step }) => step);
  }

  /** Gives a running job its children, on its own corpus and revision. The result is for its handler to return. */
  async startChildren<Child extends Job>(
    { id, corpusId, revision }: Job,
    entity: JobClass<Child>,
    children: readonly NewJob<Child>[],
    submission?: Submission,
  ): Promise<typeof WAIT_FOR_CHILDREN> {
    await this.app.queue.submitAll(
      entity,
      children.map((child) => ({ ...child, corpusId, revision, parentId: id })),
      submission,
    );
    // A cancel that came in meanwhile has not seen them.
    if ((await this.app.queue.get(id)).status === JobStatus.CANCELLED)
      await this.app.queue.cancel(sql`id = ${id}`);
    return WAIT_FOR_CHILDREN;
  }

  /** Raises a waiting job's progress to `share`. It has no worker to report that, so its children do. */
  async advance(id: string, share: Sql): Promise<void> {
    await this.app.database.query(sql`
      UPDATE jobs SET progress = greatest(progress, (${share})) WHERE id = ${id} AND ${unfinished} RETURNING ${announce('progress')}`);
  }

  /** A job that has already finished stays as it is. */
  async cancel(id: string): Promise<Job> {
    if (!isFinished(await this.get(Job, id))) await this.app.queue.cancel(sql`id = ${id}`);
    return this.get(Job, id);
  }

  async delete(entity: JobClass, id: string): Promise<string> {
    await this.get(entity, id);
    await this.remove(sql`id = ${id}`);
    return id;
  }

  /** Deletes every job that has borne the name, and returns the id of the one it stood for. */
  async deleteNamed(entity: JobClass, name: JobName): Promise<string> {
    const { id } = await this.named(entity, name);
    await this.remove(this.bearing(entity, name));
    return id;
  }

  /** Renames every job that has borne the name. */
  async rename(entity: JobClass, from: JobName, name: string): Promise<void> {
    if (name === from.name) return;
    const taken = sql`EXISTS (SELECT FROM jobs WHERE ${this.bearing(entity, { ...from, name })})`;
    const renamed = await this.app.database.query(
      sql`UPDATE jobs SET name = ${name} WHERE ${this.bearing(entity, from)} AND NOT ${taken} RETURNING id`,
    );
    if (renamed.length > 0) return;
    throw new LatentError(
      'ALREADY_EXISTS',
      `There is already a ${entity.name.toLowerCase()} named ${quote(name)}. Choose another name.`,
    );
  }

  /**
   * Deletes jobs with what belongs to them, but for the models of an experiment's runs that are in use: those that have
   * been renamed, labelled or kept, and one whose scores alone are deleted.
   */
  private async remove(condition: Sql): Promise<void> {
    const doomed = sql`(SELECT id FROM jobs WHERE ${condition})`;
    const inUse = sql`model.kept OR model.labels <> '{}' OR model.name <> run.settings #>> '{options,model,name}'`;
    await this.app.database.query(sql`
      UPDATE jobs AS model SET parent_id = NULL FROM jobs AS run
      WHERE model.parent_id = run.id AND run.settings ->> 'kind' = ${RUN}
      AND (run.id IN ${doomed} AND model.status = 'SUCCEEDED' OR run.parent_id IN ${doomed} AND (${inUse}))`);
    await this.app.queue.delete(condition);
  }

  private bearing(entity: JobClass, { corpusId, name }: JobName): Sql {
    return sql`${inCorpus(corpusId)} AND kind = ${this.app.database.kindOf(entity)} AND name = ${name}`;
  }
}

export function requireSuccess(job: Job): void {
  if (job.status === JobStatus.SUCCEEDED) return;
  const remedy = isFinished(job)
    ? (job.error ?? 'Run it again.')
    : 'Wait for it, with `wait: true` or `jobUpdates`.';
  const subject = `${job.constructor.name.toLowerCase()} ${quote(job.name ?? job.id)}`;
  throw new LatentError('NOT_READY', `The ${subject} has the status ${job.status}. ${remedy}`);
}
