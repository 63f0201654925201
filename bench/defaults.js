// Default fits of 20 Newsgroups from text, each in a new process: the middle one of three.
// Name plugins to run only those. With LATENTQL_OTHER set to another built checkout, that one runs in turn with this.
import { execFileSync } from 'node:child_process';
import { dataFile } from './support/data.js';
import { median, printTable, wanted } from './support/measure.js';

const checkouts = { seconds: `${import.meta.dirname}/..` };
if (process.env.LATENTQL_OTHER) checkouts['the other'] = process.env.LATENTQL_OTHER;
dataFile('20news');

function secondsFor(checkout, algorithm) {
  const words = [`${import.meta.dirname}/support/fit-texts.js`, checkout, JSON.stringify(algorithm)];
  return JSON.parse(execFileSync(process.execPath, words)) ?? undefined;
}

const rows = [];
for (const plugin of ['lsa', 'plsa', 'clusters', 'lda'].filter(wanted)) {
  for (const topics of [20, 100]) {
    const round = () => Object.values(checkouts).map((path) => secondsFor(path, { [plugin]: { topics } }));
    const rounds = [round(), round(), round()];
    const medians = Object.keys(checkouts).map((name, i) => [name, median(rounds.map((times) => times[i]))]);
    rows.push({ plugin, topics, ...Object.fromEntries(medians) });
  }
}
printTable('A default fit of 20 Newsgroups from text, by the library', rows);
