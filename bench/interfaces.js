// A default fit of 20 topics through the library, GraphQL and the command line, on corpora of many kinds.
// The server counts the terms of a corpus once, in its first fit.
// --large adds a generated corpus ten times the size of 20 Newsgroups.
import { execFileSync } from 'node:child_process';
import { fit } from 'latentql';
import { readRecords, textOf } from './support/data.js';
import { isLarge, printTable, timed } from './support/measure.js';
import { latentql, withServer } from './support/server-process.js';
import { tenfold } from './support/tenfold.js';

const textsOf = (name) => readRecords(name).map(textOf);

const corpora = {
  '50 abstracts': () => textsOf('med/documents').slice(0, 50),
  Reuters: () => textsOf('reuters'),
  'question titles': () => textsOf('questions-en-titles'),
  'Chinese exam questions': () => textsOf('questions-zh-exam'),
  'Chinese headlines': () => textsOf('questions-zh'),
  ...(isLarge && { 'ten times 20 Newsgroups': () => tenfold(textsOf('20news')) }),
};

await withServer(async (server) => {
  for (const [corpus, read] of Object.entries(corpora)) {
    const [texts, rows] = [read(), []];
    await server.add(
      corpus,
      texts.map((text) => ({ text })),
    );
    for (const plugin of ['lsa', 'plsa', 'clusters', 'lda']) {
      const algorithm = { [plugin]: { topics: 20 } };
      const words = ['fit', '--url', server.url, '--corpus', corpus, '--algorithm', plugin, '--topics', '20'];
      const interfaces = {
        library: () => fit(texts, { algorithm }),
        GraphQL: () => server.fit({ corpus, algorithm }),
        CLI: () => execFileSync(process.execPath, [latentql, ...words]),
      };
      const row = { plugin };
      for (const [name, work] of Object.entries(interfaces)) row[name] = (await timed(work)).seconds;
      rows.push(row);
    }
    printTable(`${corpus}, ${texts.length} documents: seconds for a fit of 20 topics`, rows);
  }
});
