// Every real feed and page in the data folder gives readable documents. Feeds are compared with another parser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { parseFeed } from 'feedsmith';
import { findFiles } from '#dist/ingest/files';
import { ParserThread } from '#dist/ingest/parser-thread';
import { DocumentReader } from '#dist/ingest/read';
import { dataPath } from '../bench/support/data.js';

const parser = new ParserThread();

async function read(source, options) {
  const documents = [];
  for await (const batch of new DocumentReader([source], options, { parser })) documents.push(...batch);
  return documents;
}

/** Words that come out right only in the right encoding. */
const TELLING_WORDS = {
  'feeds/encoding.rss': 'Raríssimas',
  'feeds/iconv.xml': 'Бузулуке',
  'feeds/rss_1.0_iso8859.xml': 'Förderung',
  'feeds/uolNoticias.rss': 'oposição',
  'pages/gmw.html': '宇航员',
  'pages/pixnet.html': '營地',
  'pages/qq.html': '人工智能',
};
const UNDECLARED = 'feeds/uolNoticias.rss';

const { sources, skipped } = findFiles([dataPath('web')]);
assert.deepEqual([sources.length, skipped], [31, []]);

let total = 0;
for (const source of sources) {
  const { path } = source;
  // One option serves the whole folder, and only the file that is neither UTF-8 nor declared needs it.
  const documents = await read(source, { encoding: 'windows-1252' });
  if (path === UNDECLARED) await assert.rejects(read(source), /line 5: .*encoding=windows-1252/);
  else assert.deepEqual(await read(source), documents, path);

  const all = documents.map(({ title = '', text }) => `${title}\n${text}`).join('\n');
  assert.ok(all.includes(TELLING_WORDS[path] ?? ''), `${path} lacks its words`);
  assert.doesNotMatch(all, /\uFFFD|Ã[\u0080-\u00bf]|â€|CDATA/, `${path} is garbled`);
  // Some posts are about markup, and quote it.
  const markup = all.match(/<\/?\w+[ >]|&#?\w+;/g) ?? [];
  assert.ok(markup.join('').length < all.length / 10, `${path} is full of markup`);

  if (path.startsWith('pages/')) assert.ok(documents[0].title && documents[0].text.length > 500, path);
  else
    assert.ok(
      documents.every(({ date }) => date),
      `${path} has lost dates`,
    );
  if (path.startsWith('feeds/')) {
    const { feed } = parseFeed(readFileSync(source.name, 'latin1'));
    assert.equal(documents.length, (feed.items ?? feed.entries).length, path);
  }
  total += documents.length;
}
await parser.close();
console.log(`${sources.length} files gave ${total} readable documents.`);
