// Prints the seconds that a checkout takes to fit 20 Newsgroups, or null if it lacks the plugin.
import { resolve } from 'node:path';
import { readRecords, textOf } from './data.js';
import { timed } from './measure.js';

const [checkout, algorithm] = process.argv.slice(2);
const { fit } = await import(resolve(checkout, 'dist/index.js'));
const texts = readRecords('20news').map(textOf);
try {
  console.log((await timed(() => fit(texts, { algorithm: JSON.parse(algorithm) }))).seconds);
} catch (error) {
  if (error.code !== 'UNKNOWN_PLUGIN') throw error;
  console.log(null);
}
