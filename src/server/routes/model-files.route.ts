import { pipeline } from 'node:stream/promises';
import express, { type Response, type Router } from 'express';
import type { App } from '../../services/app.js';
import { Exports } from '../../services/exports/exports.js';
import { MAX_MODEL_FILE_BYTES, ModelUploads } from '../../services/exports/model-uploads.js';

/** Runs `work` with a signal that is aborted if the client leaves, which is no error of the server's. */
async function whileWanted(response: Response, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  response.once('close', () => controller.abort());
  await work(controller.signal).catch((error: NodeJS.ErrnoException) => {
    if (
      error.code !== 'ABORT_ERR' &&
      error.code !== 'ERR_STREAM_PREMATURE_CLOSE' &&
      error !== controller.signal.reason
    )
      throw error;
  });
}

export default function modelFiles(router: Router, app: App): void {
  router.get('/corpora/:corpus/models/:model/:file', ({ params, query }, response) =>
    whileWanted(response, async (signal) => {
      const { type, filename, revision, pieces } = await app.use(Exports).open({ ...params, query, signal });
      response.attachment(filename).type(type).set('LatentQL-Revision', String(revision));
      // A failure part of the way breaks the connection, so a client cannot take half a file for the whole.
      await pipeline(pieces, response);
    }),
  );

  const wholeBody = express.raw({ type: () => true, limit: MAX_MODEL_FILE_BYTES });
  router.post('/corpora/:corpus/models/:model', wholeBody, ({ params, body = new Uint8Array() }, response) =>
    whileWanted(response, async (signal) => {
      const { id, name, plugin, topicCount } = await app
        .use(ModelUploads)
        .add(params.corpus, params.model, body, signal);
      response.json({ id, name, plugin, topicCount });
    }),
  );
}
