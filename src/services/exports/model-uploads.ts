import { Model } from '../../entities/model.js';
import { parseOptions } from '../../options.js';
import { snapshotOf } from '../../storage/document-reader.js';
import { sql } from '../../storage/sql.js';
import { Corpora } from '../corpora/corpora.js';
import { Jobs } from '../jobs.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import type inspectModelTask from './inspect-model-task.js';
import type storeModelTask from './store-model-task.js';

const INSPECT_TASK = new URL('./inspect-model-task.js', import.meta.url);
const STORE_TASK = new URL('./store-model-task.js', import.meta.url);

export const MAX_MODEL_FILE_BYTES = 2 ** 30;
const UNFINISHED = 'The upload of this model has not finished. If it has broken off, send the file again.';

export class ModelUploads extends Service {
  /** Adds a model file to a corpus, which is created if need be. Like a refit, it takes over its name. */
  async add(corpusName: string, name: string, bytes: Uint8Array, signal: AbortSignal): Promise<Model> {
    const { database, threads, queue } = this.app;
    parseOptions(entityName, corpusName, 'corpus');
    parseOptions(entityName, name, 'model');
    const { settings, labels, result } = await threads.run<typeof inspectModelTask>(INSPECT_TASK, bytes, {
      signal,
    });
    const snapshot = snapshotOf((await this.app.use(Corpora).ensure(corpusName)).corpus);
    const { id } = await queue.stage(Model, { ...snapshot, name, settings, labels }, UNFINISHED);
    const order = { id, attempt: 1, ...snapshot };
    try {
      await threads.run<typeof storeModelTask>(STORE_TASK, { ...order, bytes }, { signal });
    } catch (error) {
      await queue.delete(sql`id = ${order.id}`);
      throw error;
    }
    await database.query(sql`
      UPDATE jobs SET status = 'SUCCEEDED', progress = 1, result = ${JSON.stringify(result)}, error = NULL, error_code = NULL,
        attempt = ${order.attempt}, started_at = created_at, finished_at = now()
      WHERE id = ${order.id}`);
    return this.app.use(Jobs).get(Model, order.id);
  }
}
