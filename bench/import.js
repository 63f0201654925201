// Uploads generated short documents to a real server on the embedded database, while a second client keeps asking.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { Client } from '#dist/cli/client';
import { seededRandom } from 'latentql';
import { startServer } from 'latentql/server';
import { isLarge, printTable, quantile, timed } from './support/measure.js';

const size = isLarge ? 1_000_000 : 100_000;

const formats = {
  'CSV without keys': { name: 'a.csv', header: 'text,tags\n', row: (_, text, tag) => `${text},${tag}` },
  'JSON Lines with keys': {
    name: 'a.jsonl',
    header: '',
    row: (id, text, tag) => JSON.stringify({ id, text, tags: [tag] }),
  },
};

function* generate({ header, row }) {
  const random = seededRandom(1);
  const word = () => `w${Math.floor(50_000 ** random()).toString(36)}ord`;
  yield header;
  for (let start = 0; start < size; start += 500) {
    const lines = Array.from({ length: 500 }, (_, i) =>
      row(start + i, Array.from({ length: 12 }, word).join(' '), word()),
    );
    yield `${lines.join('\n')}\n`;
  }
}

async function measure(file, format) {
  const dataDir = mkdtempSync(`${tmpdir()}/latentql-bench-`);
  const server = await startServer({ dataDir, port: 0 });
  try {
    const client = new Client(server.url);
    const [waits, memory] = [[], []];
    let importing = true;
    const watching = (async () => {
      while (importing) {
        waits.push(1000 * (await timed(() => client.query('{ corpora { totalCount } }'))).seconds);
        memory.push(process.memoryUsage.rss() / 2 ** 20);
        await setTimeout(200);
      }
    })();
    const send = () =>
      client.send(`corpora/bench/documents?filename=${format.name}`, Readable.from(generate(format)));
    const { result, seconds } = await timed(async () => client.read(await send())).finally(
      () => (importing = false),
    );
    await watching;
    const peak = (from, to) =>
      Math.round(Math.max(...memory.slice(from * memory.length, to * memory.length)));
    return {
      file,
      documents: result.added,
      seconds,
      'peak MB, second quarter': peak(0.25, 0.5),
      'peak MB, last quarter': peak(0.75, 1),
      'other queries, median ms': quantile(waits, 0.5),
      'slowest ms': quantile(waits, 1),
    };
  } finally {
    await server.close();
    rmSync(dataDir, { recursive: true });
  }
}

const rows = [];
for (const [file, format] of Object.entries(formats)) rows.push(await measure(file, format));
printTable('Import', rows);
