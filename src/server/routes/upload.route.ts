import { finished } from 'node:stream/promises';
import type { Request, Router } from 'express';
import { z } from 'zod';
import { LatentError } from '../../errors.js';
import { BUNDLE_TYPE, fileName, unbundle } from '../../ingest/bundle.js';
import type { Bytes } from '../../ingest/bytes.js';
import { importOptions } from '../../ingest/options.js';
import { parseOptions } from '../../options.js';
import type { App } from '../../services/app.js';
import { writeOptions } from '../../services/imports/import-mode.js';
import { Imports } from '../../services/imports/imports.js';
import { signalOf } from '../listener.js';

/** An import holds its corpus's write lock, so a sender that has gone silent is cut off. */
const SILENCE_MS = 300_000;
const DRAIN_MS = 30_000;

const uploadQuery = importOptions.extend({
  ...writeOptions.shape,
  filename: fileName.default('upload'),
  preview: z.stringbool().default(false),
});

/** The body. Leaving it early keeps the connection open, for the answer. */
async function* bodyOf(request: Request): Bytes {
  const watch = () => setTimeout(() => request.destroy(), SILENCE_MS).unref();
  let silence = watch();
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      clearTimeout(silence);
      yield chunk;
      silence = watch();
    }
  } catch {
    throw new LatentError('BAD_INPUT', 'The upload was cut short, and nothing was imported. Send it again.');
  } finally {
    clearTimeout(silence);
  }
}

export default function upload(router: Router, app: App): void {
  router.post('/corpora/:name/documents', async (request, response) => {
    const signal = signalOf(response);

    async function answer() {
      const { filename, preview, ...options } = parseOptions(uploadQuery, { ...request.query }, 'query');
      if (request.is('multipart')) {
        const remedy = 'Send the file itself as the body, as `curl --data-binary @FILE` does.';
        throw new LatentError('BAD_INPUT', `The body is a multipart form. ${remedy}`);
      }
      const body = bodyOf(request);
      const sources = request.is(BUNDLE_TYPE) ? unbundle(body) : [{ name: filename, open: () => body }];
      const imports = app.use(Imports);
      if (preview) return imports.preview(sources, options, signal, request.params.name);
      return imports.import(request.params.name, sources, options, signal);
    }

    // An error or a preview may be ready before the body has ended. Closing on unread bytes would lose the answer.
    async function discardRest() {
      request.on('data', () => {}).resume();
      if (!response.shouldKeepAlive)
        await finished(request, { signal: AbortSignal.timeout(DRAIN_MS) }).catch(() => {});
    }

    response.json(await answer().finally(discardRest));
  });
}
