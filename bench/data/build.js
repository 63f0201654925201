// Fetches and builds the data sets that are named, or all that have a recipe, unless the data folder has them.
// With --mirror URL, https://HOST/PATH is fetched as URL/HOST/PATH.
import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { dataFolder } from '../support/data.js';
import { hasSet, verdictOn } from './checksum.js';
import { recipes } from './recipes.js';

const { values, positionals } = parseArgs({
  options: { mirror: { type: 'string' } },
  allowPositionals: true,
});

async function fetched(origin) {
  const address = values.mirror ? origin.replace('https:/', values.mirror) : origin;
  const response = await fetch(address).catch((error) => {
    throw new Error(`${address} cannot be reached: ${error.cause?.message ?? error.message}`);
  });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

async function build(name) {
  if (!Object.hasOwn(recipes, name))
    throw new Error(`there are recipes only for ${Object.keys(recipes).join(', ')}`);
  const records = await recipes[name](fetched);
  const file = `${dataFolder}/${name}.jsonl.gz`;
  mkdirSync(dataFolder, { recursive: true });
  writeFileSync(`${file}.part`, gzipSync(records.map((record) => `${JSON.stringify(record)}\n`).join('')));
  renameSync(`${file}.part`, file);
}

console.log(`The data folder is ${dataFolder}.`);
for (const name of positionals.length > 0 ? positionals : Object.keys(recipes)) {
  try {
    if (!hasSet(name)) await build(name);
    console.log(`${name}: ${verdictOn(name)}`);
  } catch (error) {
    console.error(`${name} was not built: ${error.message}`);
    process.exitCode = 1;
  }
}
