import { pipeline } from 'node:stream/promises';
import express, { type Router } from 'express';
import type { App } from '../../services/app.js';
import { Exports } from '../../services/exports/exports.js';
import { MAX_MODEL_FILE_BYTES, ModelUploads } from '../../services/exports/model-uploads.js';
import { signalOf } from '../listener.js';

export default function modelFiles(router: Router, app: App): void {
  router.get('/corpora/:corpus/models/:model/:file', async ({ params, query }, response) => {
    const { type, filename, revision, pieces } = await app
      .use(Exports)
      .open({ ...params, query, signal: signalOf(response) });
    response.attachment(filename).type(type).set('LatentQL-Revision', String(revision));
    // A failure part of the way breaks the connection, so a client cannot take half a file for the whole.
    await pipeline(pieces, response);
  });

  const wholeBody = express.raw({ type: () => true, limit: MAX_MODEL_FILE_BYTES });
  router.post(
    '/corpora/:corpus/models/:model',
    wholeBody,
    async ({ params, body = new Uint8Array() }, response) => {
      const { id, name, plugin, topicCount } = await app
        .use(ModelUploads)
        .add(params.corpus, params.model, body, signalOf(response));
      response.json({ id, name, plugin, topicCount });
    },
  );
}
