import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

/** The exit status of a script that lacks its data, as in Automake's tests. */
export const SKIPPED = 77;

const [beside, inside] = ['../../../shared/data', '../../.data'].map((path) =>
  fileURLToPath(new URL(path, import.meta.url)),
);

/** The folder of public corpora: LATENTQL_DATA, or shared/data if that is beside the checkout, or else .data in it. */
export const dataFolder = process.env.LATENTQL_DATA ?? (existsSync(beside) ? beside : inside);

class MissingData extends Error {}

// The error unwinds the script first, so that its servers are stopped.
process.on('uncaughtExceptionMonitor', (error) => {
  if (!(error instanceof MissingData)) return;
  console.log(error.message);
  process.exit(SKIPPED);
});

/** The path of something in the data folder. Without it, the rest of the script is skipped. */
export function dataPath(name) {
  const path = `${dataFolder}/${name}`;
  if (!existsSync(path)) throw new MissingData(`Skipped: ${path} is missing. See docs/data.md.`);
  return path;
}

export const dataFile = (name) => dataPath(`${name}.jsonl.gz`);

/** The records of a data set, such as "20news" or "med/queries". */
export function readRecords(name) {
  const lines = gunzipSync(readFileSync(dataFile(name)))
    .toString()
    .split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export const textOf = ({ title, text }) => (title ? `${title}\n${text}` : text);
