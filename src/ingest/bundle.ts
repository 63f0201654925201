/**
 * Many files in one request, so that they are imported all or nothing. A bundle is lines of text: a file's name as
 * a JSON object, then its bytes in lines of base64, then the next file's name. No size need be known in advance.
 */
import { z } from 'zod';
import { attempt } from '../attempt.js';
import { LatentError } from '../errors.js';
import type { Bytes } from './bytes.js';
import { decode } from './decoding.js';
import { readLines } from './formats/lines.js';
import { FileFault } from './rows.js';
import type { Source } from './source.js';

export const BUNDLE_TYPE = 'application/x-latentql-files';

export const fileName = z.string().min(1).max(4096);
const heading = z.object({ name: fileName, path: fileName.optional(), inFolder: z.boolean().optional() });

/** `onRead` is told the size of each piece as it is sent. */
export async function* bundle(sources: Source[], onRead?: (bytes: number) => void): AsyncIterable<string> {
  for (const source of sources) {
    yield `${JSON.stringify(heading.parse(source))}\n`;
    for await (const chunk of source.open()) {
      yield `${Buffer.from(chunk).toString('base64')}\n`;
      onRead?.(chunk.length);
    }
  }
}

const damaged = () => new LatentError('BAD_INPUT', `The body is not ${BUNDLE_TYPE}. Send one file as it is.`);

async function* linesOf(bytes: Bytes) {
  try {
    for await (const rows of readLines(decode(bytes, 'utf-8')))
      yield* rows.map(({ values }) => values[0] as string);
  } catch (error) {
    throw error instanceof FileFault ? damaged() : error;
  }
}

function parseHeading(line: string) {
  const parsed = attempt(() => heading.parse(JSON.parse(line)));
  if (!parsed) throw damaged();
  return parsed;
}

/** Each file must be read to its end before the next is asked for. */
export async function* unbundle(bytes: Bytes): AsyncIterable<Source> {
  const lines = linesOf(bytes);
  let line = await lines.next();
  async function* open() {
    for (line = await lines.next(); !line.done && !line.value.startsWith('{'); line = await lines.next()) {
      yield Buffer.from(line.value, 'base64');
    }
  }
  try {
    while (!line.done) yield { ...parseHeading(line.value), open };
  } finally {
    lines.return().catch(() => {});
  }
}
