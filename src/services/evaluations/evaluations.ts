import { Evaluation, RUN } from '../../entities/evaluation.js';
import { Job } from '../../entities/job.js';
import { Model } from '../../entities/model.js';
import type { Listing } from '../../storage/paging.js';
import { snapshotOf, type Snapshot } from '../../storage/snapshot.js';
import { allOf, sql } from '../../storage/sql.js';
import { Corpora } from '../corpora/corpora.js';
import type { JobKind } from '../job-kind.js';
import { Jobs, requireSuccess } from '../jobs.js';
import { Service } from '../service.js';

export type EvaluationFilter = { readonly subject?: Job; readonly corpusId?: string; readonly kind?: string };

export class Evaluations extends Service {
  private readonly corpora = this.app.use(Corpora);
  private readonly jobs = this.app.use(Jobs);

  /** Queues an evaluation of a model on its corpus as that is now. */
  async ofModel<Input extends { corpus: string; model: string }>(
    kind: JobKind<Evaluation<Omit<Input, 'corpus' | 'model'>>>,
    { corpus, model, ...options }: Input,
  ): Promise<Evaluation> {
    const snapshot = snapshotOf(await this.corpora.named(corpus));
    const subject = await this.jobs.referredTo(Model, { corpusId: snapshot.corpusId, name: model });
    return this.submit(kind, options, { subject, snapshot });
  }

  /** Queues an evaluation of `subject`, if it is of a job, that reads `snapshot`, if it reads a corpus. */
  submit<Options>(
    { kind }: JobKind<Evaluation<Options>>,
    options: Options,
    { subject, snapshot }: { subject?: Job; snapshot?: Snapshot },
  ): Promise<Evaluation> {
    if (subject) requireSuccess(subject);
    const owners = { corpusId: subject?.corpusId, ...snapshot, parentId: subject?.id };
    return this.app.queue.submit<Evaluation>(Evaluation, { ...owners, settings: { kind, options } });
  }

  /** Those of one subject, of one corpus, or all. */
  listing({ subject, corpusId, kind }: EvaluationFilter): Listing<Evaluation> {
    const where = allOf(
      subject && sql`(parent_id = ${subject.id} OR id = ${subject.parentId})`,
      kind && sql`settings ->> 'kind' = ${kind}`,
    );
    return this.jobs.listing<Evaluation>(Evaluation, { corpusId, where, includeReplaced: true });
  }

  /** What each evaluation scores: the job that it belongs to, or for a run the model that it has fitted. */
  async subjectsOf(evaluations: readonly Evaluation[]): Promise<(Job | undefined)[]> {
    const ids = evaluations.map(({ id }) => id);
    const parents = evaluations.flatMap(
      ({ parentId, settings }) => (settings.kind !== RUN && parentId) || [],
    );
    const jobs = await this.app.database.select(
      Job,
      sql`SELECT * FROM jobs WHERE parent_id = ANY(${ids}) OR id = ANY(${parents})`,
    );
    const children = new Map(jobs.map((job) => [job.parentId, job]));
    const byId = new Map(jobs.map((job) => [job.id, job]));
    return evaluations.map(({ id, parentId, settings }) =>
      settings.kind === RUN ? children.get(id) : byId.get(parentId!),
    );
  }
}
