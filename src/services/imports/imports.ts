import type { Readable } from 'node:stream';
import { readJsonLines } from '../../ingest/minimal-reader.js';
import { parseOptions } from '../../options.js';
import type { WriteCounts } from '../../storage/document-writer.js';
import { Corpora } from '../corpora/corpora.js';
import { Documents } from '../corpora/documents.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';

export class Imports extends Service {
  /** Imports a file as one revision, creating the corpus if need be. */
  async importFile(name: string, filename: string, bytes: Readable): Promise<WriteCounts> {
    const corpora = this.app.use(Corpora);
    const corpus =
      (await corpora.find(name)) ??
      (await corpora.create({ name: parseOptions(entityName, name, 'corpus') }));
    return this.app.use(Documents).write(corpus, async (writer) => {
      for await (const batch of readJsonLines(bytes, filename)) await writer.put(batch);
    });
  }
}
