import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { DocumentWriter } from '#dist/storage/document-writer';
import { scratchFolder, useServer } from '../support/server.js';
import { article, fault, startSite } from './support.js';

const api = useServer({ allowPrivateAddresses: true });

const addressOf = (corpus, query) => new URL(`/corpora/${corpus}/documents?${query}`, api.url);

async function upload(corpus, query, body) {
  const response = await fetch(addressOf(corpus, query), { method: 'POST', body });
  const { errors: [error] = [], ...answer } = await response.json();
  return error ? { status: response.status, code: error.extensions.code, message: error.message } : answer;
}

async function corpusOf(name) {
  const query = `query ($name: String!) { corpus(name: $name) { revision
    documents { totalCount nodes { key title text tags date url metadata } } } }`;
  return (await api.execute(query, { name })).data?.corpus ?? null;
}

const rows = (count, row) => Array.from({ length: count }, (_, index) => `${row(index)}\n`).join('');

describe('an upload', () => {
  test('creates the corpus, and a second one changes only what differs', async () => {
    const csv = 'ID;Body;Tags;Date;Stars\n1;Tea\0;a,b;25.03.2024;5\n2;Rice;;;\n';
    expect(await upload('menu', 'filename=menu.csv', csv)).toMatchObject({
      added: 2,
      updated: 0,
      unchanged: 0,
      files: [{ file: 'menu.csv', format: 'csv', delimiter: ';', columns: { text: ['Body'], key: ['ID'] } }],
      warnings: [],
    });
    expect((await corpusOf('menu')).documents.nodes[0]).toEqual({
      ...{ key: '1', title: null, text: 'Tea\uFFFD', tags: ['a', 'b'], url: null },
      ...{ date: '2024-03-25T00:00:00.000Z', metadata: { Stars: 5 } },
    });
    expect(await upload('menu', 'filename=menu.csv&mode=update', csv.replace('Rice', 'Soup'))).toMatchObject({
      added: 0,
      updated: 1,
      unchanged: 1,
    });
  });

  test('keeps repeated rows without keys, once', async () => {
    const lines = (count) => rows(count, (index) => (index % 7 ? `row ${index % 1100}` : 'same'));
    expect(await upload('repeats', 'format=lines', lines(2300))).toMatchObject({ added: 2300, unchanged: 0 });
    expect(await upload('repeats', 'format=lines', lines(2400))).toMatchObject({
      added: 100,
      unchanged: 2300,
    });
  });

  test('into a second corpus still finds keys by their index', async () => {
    await upload('large', 'format=lines', rows(5000, String));
    const { pool } = api.app.database;
    const plans = [];
    async function query(statement, values) {
      if (statement.includes('LATERAL')) plans.push((await pool.query(`EXPLAIN ${statement}`, values)).rows);
      return pool.query(statement, values);
    }
    const writer = await DocumentWriter.begin({ query }, (await api.createCorpus('second')).id);
    // A new corpus looks a key up only when it comes a second time.
    await writer.put([{ text: 'a' }]);
    await writer.put([{ text: 'a' }]);
    expect(JSON.stringify(plans)).toMatch(/Index Scan using documents_by_key/);
  });

  test('that fails late names the line and leaves nothing, not even a new corpus', async () => {
    const csv = `id,text\n${rows(2500, (index) => `${index},changed`)}1,again\n`;
    const before = await corpusOf('menu');
    for (const corpus of ['menu', 'new']) {
      expect(await upload(corpus, 'filename=a.csv', csv)).toMatchObject(
        fault(/^a\.csv, line 2502: .*key "1".*keyColumn=none/),
      );
    }
    expect(await corpusOf('menu')).toEqual(before);
    expect(await corpusOf('new')).toBeNull();
  });

  test('refuses a key used twice even if its first use matches what is stored', async () => {
    await upload('twice', 'filename=a.csv', 'id,text\n1,a');
    const csv = `id,text\n1,a\n${rows(1000, (index) => `n${index},b`)}1,c`;
    expect(await upload('twice', 'filename=a.csv', csv)).toMatchObject(fault(/line 1003/));
  });

  test('is invisible while it lasts, and leaves nothing if its sender goes away', async () => {
    const sending = request(addressOf('cut', 'format=lines'), { method: 'POST' }).on('error', () => {});
    sending.write(rows(3000, (index) => `${index} ${'word '.repeat(30)}`));
    while (!(await corpusOf('cut'))) await setTimeout(10);
    expect((await corpusOf('cut')).documents.totalCount).toBe(0);
    sending.destroy();
    while (await corpusOf('cut')) await setTimeout(10);
  });

  test('is answered at its first fault, before the body has ended', async () => {
    const sending = request(addressOf('early', 'filename=a.jsonl'), { method: 'POST' });
    sending.write(rows(50_000, () => 'not JSON'));
    const [response] = await once(sending, 'response');
    expect([response.statusCode, await text(response)]).toEqual([
      400,
      expect.stringContaining('a.jsonl, line 1'),
    ]);
    sending.destroy();
  });

  test('refuses unknown options, forms and oversized documents', async () => {
    expect(await upload('x', 'textcolumn=a', 'a')).toMatchObject(fault(/textcolumn/, 'BAD_INPUT'));
    expect(await upload('x', 'encoding=klingon', 'a')).toMatchObject(fault(/klingon/, 'BAD_INPUT'));
    expect(await upload('x', '', new FormData())).toMatchObject(fault(/--data-binary/, 'BAD_INPUT'));
    const long = await upload('x', 'filename=a.csv', `id,text\n${'k'.repeat(501)},a`);
    expect(long).toMatchObject({ status: 413, ...fault(/line 2: .*key.*500/, 'LIMIT_EXCEEDED') });
  });

  test('can be previewed, even before its text has been found', async () => {
    const csv = `id,Q1,stars\n${rows(50, (index) => `${index},Fine,5`)}`;
    expect(await upload('seen', 'filename=a.csv&preview=true', csv)).toMatchObject({
      columns: { text: [], metadata: ['id', 'Q1', 'stars'] },
      problem: expect.stringMatching(/textColumn/),
    });
    const seen = await upload('seen', 'filename=a.csv&preview=true&textColumn=Q1', csv);
    expect(seen).toMatchObject({
      format: 'csv',
      changes: { added: 50 },
      columns: { text: ['Q1'], key: ['id'], metadata: ['stars'] },
    });
    expect(seen.documents).toHaveLength(10);
    expect(await corpusOf('seen')).toBeNull();
  });
});

function run(args, input = '') {
  return new Promise((resolve) => {
    const done = (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr });
    execFile(process.execPath, ['dist/cli/main.js', ...args, '--url', api.url], done).stdin.end(input);
  });
}

test('the import command takes folders and standard input as one revision', async () => {
  const folder = scratchFolder();
  try {
    mkdirSync(`${folder}/sub`);
    const files = { 'a.csv': 'text\nA', 'empty.txt': '', 'sub/b.md': '# B\nText', 'c.png': '' };
    for (const [name, content] of Object.entries(files)) writeFileSync(`${folder}/${name}`, content);
    const args = ['import', folder, '-', '--corpus', 'mixed', '--json'];

    expect(await run(args, '{"text":"C"}\n{')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/standard input, line 2/),
    });
    expect(await corpusOf('mixed')).toBeNull();
    expect(JSON.parse((await run(args, '{"text":"C"}')).stdout)).toMatchObject({
      added: 3,
      warnings: [expect.stringMatching(/c\.png/), expect.stringMatching(/empty\.txt/)],
    });
    const nodes = [{ text: 'A' }, { title: 'B', metadata: { file: 'sub/b.md' } }, { text: 'C' }];
    expect(await corpusOf('mixed')).toMatchObject({ revision: 1, documents: { nodes } });
  } finally {
    rmSync(folder, { recursive: true });
  }
});

describe('a crawl', () => {
  const CRAWL = `mutation ($input: CrawlInput!, $wait: Boolean) { crawl(input: $input, wait: $wait) {
    id status errorCode corpus { crawls { totalCount } } report { added unchanged failures { url code } } } }`;

  test('is a job and a command, and adds nothing twice', async () => {
    const site = await startSite({ '/': article('Apples', ['/b', '/gone']), '/b': article('Beans') });
    const { stdout } = await run([
      'crawl',
      site.url,
      '--corpus',
      'site',
      '--delay',
      '0',
      '--exclude',
      'gone',
    ]);
    expect(stdout).toMatch(/2 added/);
    const { crawl } = await api.query(CRAWL, {
      input: { corpus: 'site', urls: [site.url], delay: 0 },
      wait: true,
    });
    expect(crawl).toMatchObject({
      status: 'SUCCEEDED',
      corpus: { crawls: { totalCount: 2 } },
      report: { added: 0, unchanged: 2, failures: [{ url: `${site.url}/gone`, code: 'FETCH_FAILED' }] },
    });
  });

  test('that is cancelled hangs up and stores nothing', async () => {
    let reached;
    const waiting = new Promise((resolve) => (reached = resolve));
    const site = await startSite({ '/': article('Apples', ['/slow']), '/slow': reached });
    const { crawl } = await api.query(CRAWL, { input: { corpus: 'stopped', urls: [site.url], delay: 0 } });
    const hungUp = once(await waiting, 'close');
    await api.query('mutation ($id: ID!) { cancel(id: $id) { status } }', { id: crawl.id });
    await hungUp;
    expect((await corpusOf('stopped')).documents.totalCount).toBe(0);
  });
});
