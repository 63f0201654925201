import type { App } from '../app.js';
import { Models } from './models.js';

/** @deprecated Use `Models.find`. */
export const findModel = (app: App, corpusId: string, reference: string) =>
  app.use(Models).find(corpusId, reference);
