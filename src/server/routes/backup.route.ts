import type { Router } from 'express';
import type { App } from '../../services/app.js';
import { Backup } from '../../services/backups/backup.js';
import { Restore } from '../../services/backups/restore.js';
import { only } from '../gate.js';

export default function backup(router: Router, app: App): void {
  // An archive holds more than a reader can see: the hashes of keys.
  router.get('/backup', only('write'), (_request, response) => app.use(Backup).write(response.type('gz')));
  // An archive brings its keys with it.
  router.post('/restore', only('owner'), async (request, response) => {
    response.json(await app.use(Restore).read(request));
  });
}
