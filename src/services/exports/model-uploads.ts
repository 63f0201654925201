import { Model } from '../../entities/model.js';
import { parseOptions } from '../../options.js';
import { snapshotOf } from '../../storage/snapshot.js';
import { sql } from '../../storage/sql.js';
import { Corpora } from '../corpora/corpora.js';
import { Jobs } from '../jobs.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import inspectModelTask from './inspect-model-task.js';
import storeModelTask from './store-model-task.js';

export const MAX_MODEL_FILE_BYTES = 2 ** 30;
const UNFINISHED = 'The upload of this model has not finished. If it has broken off, send the file again.';

export class ModelUploads extends Service {
  private readonly corpora = this.app.use(Corpora);
  private readonly jobs = this.app.use(Jobs);

  /** Adds a model file to a corpus, which is created if need be. Like a refit, it takes over its name. */
  async add(corpusName: string, name: string, bytes: Uint8Array, signal: AbortSignal): Promise<Model> {
    const { database, threads, queue } = this.app;
    parseOptions(entityName, corpusName, 'corpus');
    parseOptions(entityName, name, 'model');
    const { settings, labels, result } = await threads.run(inspectModelTask, bytes, { signal });
    const snapshot = snapshotOf((await this.corpora.ensure(corpusName)).corpus);
    const { id } = await queue.stage(Model, { ...snapshot, name, settings, labels }, UNFINISHED);
    const order = { id, attempt: 1, ...snapshot };
    try {
      await threads.run(storeModelTask, { ...order, bytes }, { signal });
    } catch (error) {
      await queue.delete(sql`id = ${order.id}`);
      throw error;
    }
    await database.query(sql`
      UPDATE jobs SET status = 'SUCCEEDED', progress = 1, result = ${JSON.stringify(result)}, error = NULL, error_code = NULL,
        attempt = ${order.attempt}, started_at = created_at, finished_at = now()
      WHERE id = ${order.id}`);
    return this.jobs.get(Model, order.id);
  }
}
