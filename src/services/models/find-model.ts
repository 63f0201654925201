import { Model } from '../../entities/model.js';
import type { App } from '../app.js';
import { Jobs, requireSuccess } from '../jobs.js';

/** A model that has succeeded, by its name in a corpus or by its id, which also reaches replaced and foreign ones. */
export async function findModel(app: App, corpusId: string, reference: string): Promise<Model> {
  const jobs = app.use(Jobs);
  const [byId] = await jobs.byIds([reference]);
  const model = byId instanceof Model ? byId : await jobs.named(Model, { corpusId, name: reference });
  requireSuccess(model);
  return model;
}
