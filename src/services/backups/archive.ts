/**
 * A backup is gzipped JSON Lines, so gzip's CRC-32 guards all of it:
 *
 *   {"format":"latentql-backup","version":2}
 *   ["corpora",[ rows ]]     any number of pages, each of one table, with parents before their children
 *   {"complete":true}
 *
 * Version 1 lacks a table and some nullable columns, and is read in the same way.
 */
import { pipeline, Readable } from 'node:stream';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { LatentError, messageOf } from '../../errors.js';
import { splitLines } from '../../split-lines.js';
import { codeOf } from '../../storage/failures.js';

const BACKUP_VERSION = 2;
export const TABLES = [
  'api_keys',
  'corpora',
  'jobs',
  'documents',
  'encoder_vectors',
  'artifact_chunks',
  'trace_steps',
] as const;

export type Table = (typeof TABLES)[number];
export type Page = readonly [table: Table, rows: string];

const END = '{"complete":true}';
const CHUNK_BYTES = 2 ** 18;

export function packArchive(pages: AsyncIterable<Page>): Readable {
  async function* lines() {
    yield `${JSON.stringify({ format: 'latentql-backup', version: BACKUP_VERSION })}\n`;
    for await (const [table, rows] of pages) yield `["${table}",${rows}]\n`;
    yield `${END}\n`;
  }
  const gzip = createGzip({ level: constants.Z_BEST_SPEED, chunkSize: CHUNK_BYTES });
  // A failure destroys the returned stream with it.
  return pipeline(Readable.from(lines(), { highWaterMark: 1 }), gzip, () => {});
}

/** It ends without an error only if the whole archive was there, and intact. */
export async function* unpackArchive(bytes: Readable): AsyncGenerator<Page> {
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  // Unlike `pipeline`, this leaves a request open when the archive is bad, so that it can be answered.
  bytes.on('error', (error) => gunzip.destroy(error)).pipe(gunzip);
  let state: 'header' | 'pages' | 'complete' = 'header';
  try {
    for await (const lines of splitLines(gunzip.setEncoding('utf8'))) {
      for (const line of lines) {
        const table = TABLES.find((name) => line.startsWith(`["${name}",`));
        if (state === 'header') state = (checkHeader(line), 'pages');
        else if (state === 'pages' && line === END) state = 'complete';
        else if (state === 'pages' && table) yield [table, line.slice(table.length + 4, -1)];
        else throw badArchive('it has a line that belongs to no table');
      }
    }
  } catch (error) {
    throw codeOf(error).startsWith('Z_') ? badArchive(messageOf(error)) : error;
  } finally {
    bytes.unpipe(gunzip).resume();
  }
  if (state !== 'complete') throw badArchive('its end is missing');
}

function checkHeader(line: string): void {
  const version = /^\{"format":"latentql-backup","version":(\d+)/.exec(line)?.[1];
  if (!version) throw badArchive('it has no header');
  if (Number(version) <= BACKUP_VERSION) return;
  const message = `The backup has format ${version}, and this LatentQL reads up to format ${BACKUP_VERSION}. Upgrade LatentQL.`;
  throw new LatentError('UNSUPPORTED_VERSION', message);
}

export const badArchive = (reason: string) =>
  new LatentError(
    'BAD_FILE',
    `The file is damaged, or is not a LatentQL backup: ${reason}. Nothing was restored.`,
  );
