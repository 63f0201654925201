import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

/** The folder of public corpora: LATENTQL_DATA, or shared/data beside the checkout. */
export const dataFolder =
  process.env.LATENTQL_DATA ?? fileURLToPath(new URL('../../../shared/data', import.meta.url));

export const dataFile = (name) => `${dataFolder}/${name}.jsonl.gz`;

/** The records of a data set, such as "20news" or "med/queries". */
export function readRecords(name) {
  const lines = gunzipSync(readFileSync(dataFile(name)))
    .toString()
    .split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export const textOf = ({ title, text }) => (title ? `${title}\n${text}` : text);
