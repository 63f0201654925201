import express, { type Router } from 'express';
import { parseOptions } from '../../options.js';
import { keyInput, Keys } from '../../services/access/keys.js';
import type { App } from '../../services/app.js';
import { only } from '../gate.js';

/** What `latentql keys` talks to. No key can manage keys, so one that has leaked cannot outlive its revocation. */
export default function keys(router: Router, app: App): void {
  const service = app.use(Keys);
  router.use('/keys', only('owner'), express.json());
  router.get('/keys', async (_request, response) => {
    response.json({ keys: await service.list() });
  });
  router.post('/keys', async (request, response) => {
    const input = parseOptions(keyInput, request.body, 'key');
    response.json({ ...input, key: await service.create(input) });
  });
  router.post('/keys/revoke', async (request, response) => {
    const { name } = parseOptions(keyInput.pick({ name: true }), request.body, 'key');
    await service.revoke(name);
    response.json({ revoked: name });
  });
  router.post('/keys/reset', async (_request, response) => {
    await service.reset();
    response.json({ keys: [] });
  });
}
