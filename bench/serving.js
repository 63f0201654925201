// What a server on 20 Newsgroups costs and how fast it answers: fits of 100 topics, and Explore.
import { readRecords, textOf } from './support/data.js';
import { EXPLORE } from './support/explore.js';
import { median, printTable, quantile, timed } from './support/measure.js';
import { withServer } from './support/server-process.js';

const posts = readRecords('20news')
  .filter((_, i) => i % 100 === 0)
  .map(textOf);
const terms = 'hockey space god car windows gun israel drive key doctor bike price team law image'.split(' ');

/** The milliseconds of each request that `clients` send back to back until `done`. Answers are read, not parsed. */
async function load(server, model, clients, done) {
  const times = [];
  const client = async () => {
    while (!done(times.length)) {
      const variables = {
        corpus: '20news',
        model,
        term: terms[times.length % terms.length],
        texts: [posts[times.length % posts.length]],
      };
      times.push(1000 * (await timed(() => server.post(EXPLORE, variables))).seconds);
    }
  };
  await Promise.all(Array.from({ length: clients }, client));
  return times;
}

await withServer(async (server) => {
  await server.importDataSet('20news');
  const rows = [];
  for (const model of ['lsa', 'plsa', 'lda']) {
    const before = server.megabytes();
    let peak = before;
    const watch = setInterval(() => (peak = Math.max(peak, server.megabytes())), 10);
    const fit = await timed(() => server.fit({ corpus: '20news', algorithm: { [model]: { topics: 100 } } }));
    clearInterval(watch);

    const first = await timed(() =>
      server.query(EXPLORE, { corpus: '20news', model, term: 'hockey', texts: ['goal'] }),
    );
    const alone = await load(server, model, 1, (sent) => sent >= 600);
    const together = await timed(() => load(server, model, 8, (sent) => sent >= 4000));
    rows.push({
      model,
      'default fit, seconds': fit.seconds,
      'MB added': Math.round(peak - before),
      'first Explore, ms': 1000 * first.seconds,
      'median, ms': median(alone),
      'requests a second': together.result.length / together.seconds,
    });
  }
  printTable('A server with 100 topics of 20 Newsgroups', rows);

  let fitted = false;
  const fitting = server
    .fit({ corpus: '20news', name: 'other', algorithm: { lda: { topics: 50 } } })
    .finally(() => (fitted = true));
  const [during] = await Promise.all([load(server, 'lda', 2, () => fitted), fitting]);
  printTable('While a fit runs', [{ 'p99 of Explore, ms': quantile(during, 0.99) }]);
});
