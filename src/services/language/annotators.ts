import { z } from 'zod';
import { Annotator } from '../../entities/annotator.js';
import { Evaluation } from '../../entities/evaluation.js';
import type { Job, JobClass } from '../../entities/job.js';
import {
  annotatorAlgorithm,
  planTraining,
  type TrainedAnnotator,
} from '../../linguistics/training/annotator.js';
import { dataFormat } from '../../linguistics/training/data.js';
import { optionGroup } from '../../options.js';
import type { NewJob } from '../../runtime/queue.js';
import { INPUT_ATTEMPT, writeArtifact, type ArtifactOwner } from '../../storage/artifacts.js';
import { sql } from '../../storage/sql.js';
import { Jobs, requireSuccess } from '../jobs.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import evaluation, { type evaluateAnnotatorInput } from './annotator-evaluation.job.js';
import { INPUT_ARTIFACT, loadAnnotator } from './stored.js';

export const trainAnnotatorInput = optionGroup('TrainAnnotatorInput', 'What to train, and on which data.', {
  name: entityName.describe('Its name. An older annotator gives it up once this one succeeds.'),
  algorithm: annotatorAlgorithm,
  data: z.string().optional().describe('The labelled data: the contents of a file. Rules need none.'),
  format: dataFormat.optional(),
});

const CUT_SHORT = 'Its data has not been stored in full. Send it again.';

/** Trained annotators and saved rules. */
export class Annotators extends Service {
  private readonly jobs = this.app.use(Jobs);

  /** Where the annotators that names stand for are stored. All of them must have succeeded. */
  async ready(names: readonly string[]): Promise<ArtifactOwner[]> {
    if (names.length === 0) return [];
    const found = await this.jobs.byNames(
      Annotator,
      names.map((name) => ({ corpusId: null, name })),
    );
    return found.map((annotator) => {
      if (annotator instanceof Error) throw annotator;
      requireSuccess(annotator);
      return { id: annotator.id, attempt: annotator.attempt };
    });
  }

  async load(annotator: Annotator): Promise<TrainedAnnotator> {
    requireSuccess(annotator);
    return loadAnnotator(this.app.store, annotator);
  }

  async train({ name, ...input }: z.output<typeof trainAnnotatorInput>): Promise<Annotator> {
    const { kind, options } = planTraining(input);
    const settings = { algorithm: kind, options: kind === 'rules' ? null : options, format: input.format };
    return this.submit(Annotator, { name, settings }, input);
  }

  async evaluate({ annotator, ...input }: z.output<typeof evaluateAnnotatorInput>): Promise<Evaluation> {
    const subject = (await this.ready(annotator ? [annotator] : [])).at(0);
    const settings = { kind: evaluation.kind, options: { format: input.format } };
    return this.submit<Evaluation>(Evaluation, { parentId: subject?.id, settings }, input);
  }

  /** Queues a job once all of `input` is stored. */
  private async submit<J extends Job>(entity: JobClass<J>, newJob: NewJob<J>, input: object): Promise<J> {
    const { database, queue } = this.app;
    const { id } = await queue.stage(entity, newJob, CUT_SHORT);
    await writeArtifact(database.pool, { id, attempt: INPUT_ATTEMPT }, INPUT_ARTIFACT, input);
    const [job] = await database.select(
      entity,
      sql`UPDATE jobs SET status = 'QUEUED', error = NULL, error_code = NULL WHERE id = ${id} RETURNING *`,
    );
    await queue.enqueue([{ id, round: 0 }]);
    return job;
  }
}
