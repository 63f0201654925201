import { createInterface } from 'node:readline';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { LatentError, messageOf } from '../errors.js';
import { parseOptions } from '../options.js';
import { documentInput, type DocumentInput } from './document.js';

/** Reads JSON Lines, gzipped or not. Fields that a document does not have become its metadata. */
export async function* readJsonLines(bytes: Readable, filename: string): AsyncGenerator<DocumentInput[]> {
  const input = filename.endsWith('.gz') ? pipeline(bytes, createGunzip(), () => {}) : bytes;
  let batch: DocumentInput[] = [];
  let number = 0;
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    number++;
    if (!line.trim()) continue;
    try {
      const {
        id,
        key = id,
        title,
        text,
        tags,
        date,
        url,
        ...metadata
      } = JSON.parse(line) as Record<string, unknown>;
      batch.push(
        parseOptions(
          documentInput,
          { key: key?.toString(), title, text, tags, date, url, metadata },
          'document',
        ),
      );
    } catch (error) {
      throw new LatentError('BAD_FILE', `${filename}, line ${number}: ${messageOf(error)}`);
    }
    if (batch.length < 1000) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}
