import type { Router } from 'express';
import type { App } from '../../services/app.js';
import { Imports } from '../../services/imports/imports.js';

export default function upload(router: Router, app: App): void {
  router.post('/corpora/:name/documents', async (request, response) => {
    const { added, updated, unchanged } = await app
      .use(Imports)
      .importFile(request.params.name, String(request.query.filename), request);
    response.json({ added, updated, unchanged });
  });
}
