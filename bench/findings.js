// Findings: how often effects and emerging topics are wrong, and what effects and extending a model cost.
//   node bench/findings.js [simulations] [emerging] [speed]
import { DocumentAnalytics, extendModel, fit } from 'latentql';
import { permutation, seededRandom } from '#dist/math/random';
import { simulate } from '../test/analytics/simulation.js';
import { readRecords } from './support/data.js';
import { printTable, timed } from './support/measure.js';

function shuffled(name) {
  const records = readRecords(name);
  return Array.from(permutation(records.length, seededRandom(3)), (row) => records[row]);
}

async function simulations() {
  const even = (count, size) => ({
    sizes: Array(count).fill(size),
    treated: [...Array(count).keys()].filter((i) => i % 2),
  });
  const designs = {
    '10 documents against 400': { sizes: [10, 400], treated: [0], clustered: false },
    '40 documents against 400': { sizes: [40, 400], treated: [0], clustered: false },
    '4 clusters': even(4, 30),
    '6 clusters': even(6, 30),
    '12 clusters and a trend': { ...even(12, 30), trend: true },
    '3 clusters against 17': { ...even(20, 20), treated: [0, 1, 2] },
    '10 clusters of 3 to 150': { sizes: [150, 5, 10, 80, 3, 20, 8, 40, 6, 12], treated: [0, 1, 2, 4] },
  };
  const rows = [];
  for (const [name, design] of Object.entries(designs)) {
    const results = [];
    for (const draw of ['even', 'skewed', 'rare']) {
      for (const clusterDraw of design.clustered === false ? [undefined] : [undefined, 'even', 'skewed']) {
        const drawn = { ...design, draw, clusterDraw, topics: 4000 };
        results.push({
          ...(await simulate(drawn)),
          covered: (await simulate({ ...drawn, effect: 0.05 })).covered,
        });
      }
    }
    rows.push({
      design: name,
      'most false alarms': Math.max(...results.map(({ rejected }) => rejected)),
      'least coverage': Math.min(...results.map(({ covered }) => covered)),
    });
  }
  printTable('Effects, at their worst over the kinds of share', rows);
}

/** Three classes are kept from a fit. Each is then added alone and among others, and so is more of the same. */
async function emerging() {
  const rows = [];
  for (const name of ['20news', 'short-stackoverflow', 'short-snippets', 'questions-zh-zhihu']) {
    const records = shuffled(name);
    const classes = [...new Set(records.map(({ tags }) => tags[0]))];
    const of = (list, tag, count) => list.filter(({ tags }) => tags[0] === tag).slice(0, count);
    const known = records.filter(({ tags }) => classes.indexOf(tags[0]) >= 3);
    const older = known.splice(0, 3000);
    const model = await fit(older, { algorithm: { lda: { topics: classes.length } } });
    const row = { data: name, 'new, alone': 0, 'new, mixed': 0, 'more of all': 0, 'more of one': 0 };
    for (let i = 0; i < 3; i++) {
      const same = known.slice(500 * i, 500 * (i + 1));
      const additions = {
        'new, alone': of(records, classes[i], 150),
        'new, mixed': [...of(records, classes[i], 50), ...same],
        'more of all': same,
        'more of one': of(known, classes[3 + i], 150),
      };
      for (const [kind, newer] of Object.entries(additions)) {
        const documents = [...older, ...newer];
        const found = await (await DocumentAnalytics.of(model, documents)).emergingTopics(older.length);
        const isRight = ({ examples }) =>
          of(
            examples.map(({ row }) => documents[row]),
            classes[i],
          ).length >
          examples.length / 2;
        row[kind] += Number(kind.startsWith('new') ? found.some(isRight) : found.length > 0);
      }
    }
    rows.push(row);
  }
  printTable('Trials of three in which a subject emerged', rows);
}

async function speed() {
  const records = shuffled('20news');
  const older = records.filter(({ tags }) => tags[0] !== 'sci.space');
  const newer = records.filter(({ tags }) => tags[0] === 'sci.space').slice(0, 150);
  const cold = await timed(() => fit(older, { algorithm: { lda: { topics: 100 } } }));
  const extended = await timed(() => extendModel(cold.result, older, newer));
  const analytics = await DocumentAnalytics.of(cold.result, records);
  const effects = await timed(() => analytics.effects({ of: 'tag' }));
  printTable('20 Newsgroups with 100 topics, in seconds', [
    { fit: cold.seconds, extendModel: extended.seconds, effects: effects.seconds },
  ]);
}

const parts = { simulations, emerging, speed };
const asked = process.argv.slice(2).filter((argument) => argument in parts);
for (const part of asked.length > 0 ? asked : Object.keys(parts)) await parts[part]();
