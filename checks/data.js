// The data sets' recipes, against small origins on a local mirror, and what a check does without its data.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { zipSync } from 'fflate';

const scratch = mkdtempSync(`${tmpdir()}/latentql-check-`);
process.on('exit', () => rmSync(scratch, { recursive: true }));
process.env.LATENTQL_DATA = `${scratch}/data`;
const { readRecords, SKIPPED } = await import('../bench/support/data.js');
const { checksumOf } = await import('../bench/data/checksum.js');

const run = (...words) =>
  new Promise((resolve) =>
    execFile(process.execPath, words, (error, output, errors) =>
      resolve({ status: error?.code ?? 0, output: output + errors }),
    ),
  );

function tarOf(files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(`${scratch}/tar/${path}`), { recursive: true });
    writeFileSync(`${scratch}/tar/${path}`, text, 'latin1');
  }
  return execFileSync('tar', ['-czf', '-', '-C', `${scratch}/tar`, '.']);
}

function questionsOf(site) {
  const rows = [7, 6, 5, 4, 3, 2, 1].map((id) => `${id},Why?,"<p>${site} &amp;\n${id}</p>",one two`);
  return zipSync({ [`${site}.csv`]: Buffer.from(['id,title,content,tags', ...rows].join('\n')) });
}

/** By the end of their addresses. */
const origins = {
  5975967: tarOf({
    '20news-bydate-train/sci.med/1': 'From: a\nSubject: Tea\n\nIs café better?\n\nNo.\n',
    '20news-bydate-train/sci.med/2': 'Subject: Nothing\n\n',
    '20news-bydate-test/sci.med/3': 'Subject: Again\n\nIs café better?\n\nNo.\n',
    '20news-bydate-test/sci.space/4': 'Subject: Moon\n\nIt is far.\n',
  }),
  ...Object.fromEntries(
    ['biology', 'cooking', 'robotics'].map((site) => [`${site}.csv.zip`, questionsOf(site)]),
  ),
  'banking_data/train.csv': 'text,category\n"Lost, I fear",lost_card\n',
  'banking_data/test.csv': 'text,category\nWhat fee?,fee\n',
  'title_StackOverflow.txt': 'A theme\r\nA shop\r\n',
  'label_StackOverflow.txt': '1\r\n20\r\n',
};
const mirror = createServer(({ url }, response) => {
  const found = Object.keys(origins).find((end) => url.endsWith(end));
  response.writeHead(found ? 200 : 404).end(origins[found]);
});
await once(mirror.listen(0, '127.0.0.1').unref(), 'listening');
const build = () => run('bench/data/build.js', '--mirror', `http://127.0.0.1:${mirror.address().port}`);

for (const check of ['evaluation', 'ingest']) {
  const { status, output } = await run(`checks/${check}.js`);
  assert.equal(status, SKIPPED, output);
  assert.match(output, /Skipped: .* is missing/);
}

const partial = await build();
assert.equal(partial.status, 1);
assert.match(partial.output, /news-de was not built: .* answered 404/);
assert.ok(!readdirSync(`${scratch}/data`).some((file) => file.startsWith('news-de')));

origins['10kGNAD/HEAD/test.csv'] = `Sport;'Sieg; so geht''s'\nWeb;Ein "neues" Netz\n`;
const whole = await build();
assert.equal(whole.status, 0, whole.output);
assert.match(whole.output, /news-de: 2 records that differ from the 1028 measured/);

const expected = {
  '20news': [
    { title: 'Tea', text: 'Is café better?\n\nNo.', tags: ['sci.med'], split: 'train' },
    { title: 'Moon', text: 'It is far.', tags: ['sci.space'], split: 'test' },
  ],
  'short-banking': [
    { text: 'Lost, I fear', tags: ['lost_card'] },
    { text: 'What fee?', tags: ['fee'] },
  ],
  'short-stackoverflow': [
    { text: 'A theme', tags: ['wordpress'] },
    { text: 'A shop', tags: ['magento'] },
  ],
  'news-de': [
    { text: "Sieg; so geht's", tags: ['Sport'] },
    { text: 'Ein "neues" Netz', tags: ['Web'] },
  ],
};
for (const [name, records] of Object.entries(expected))
  assert.equal(checksumOf(readRecords(name)), checksumOf(records), JSON.stringify(readRecords(name)));
assert.deepEqual(
  readRecords('questions-en')
    .filter(({ split }) => split === 'test')
    .map(({ id, text, tags }) => [id, text, tags]),
  ['biology', 'cooking', 'robotics'].map((site) => [`${site}/7`, `${site} &\n7`, ['one', 'two']]),
);
console.log('Five data sets were built from a mirror, and checks without data were skipped.');
