import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import writeWorkbook from 'write-excel-file/node';
import { article, read } from './support.js';

const samples = {
  'a.csv': 'id;text;tags;date\n1;"a\n""b""";x,y;01/02/2024\n2;c;;13/02/2024 10:00\n',
  'a.jsonl': '{"id":1,"text":"a\\u00e9","tags":["x"],"metadata":{"n":[1]}}\n{"text":"b","date":1709649000}\n',
  'a.json': '{"items":[{"text":"a","tags":[{"name":"x"}]},"b"]}\n[{"title":"c","text":["d"]}]',
  'a.md': '---\ntitle: "T"\ntags: [a, b]\ndate: 2024-03-05\n---\n# H\n> *a* [b](c) <i>d</i>\n',
  'a.html': article(
    'Tea',
    ['/a'],
    '<meta charset="utf-8"><link rel="canonical" href="https://example.org/">',
  ),
  'a.rss':
    '<rss><channel><item><title>A</title><link>https://example.org/</link><category>x</category></item></channel></rss>',
  'a.txt': 'Plain words\n',
  'a.csv.gz': gzipSync('id,text\n1,a\n'),
  'a.xlsx': await writeWorkbook([['text'], ['a']]).toBuffer(),
};

const pieces = fc.oneof(
  fc
    .constantFrom(...'"\\,;\n\r\0{}[]<>&:/', 'null', '__proto__', '\\ud800', '<item>', '-1e999')
    .map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 3 }),
);
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), pieces), { minLength: 1, maxLength: 4 });

function damage(bytes, [position, removed, inserted]) {
  const at = position % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + removed)]);
}

test.each(Object.keys(samples))(
  'a damaged %s ends in documents or in a coded error that names it',
  async (file) => {
    const endsWell = async (changes, name) => {
      const outcome = await read(name, changes.reduce(damage, Buffer.from(samples[file]))).catch(
        (error) => error,
      );
      if (Array.isArray(outcome))
        return outcome.every(({ title, text }) => typeof (text ?? title) === 'string');
      expect(outcome).toMatchObject({
        name: 'LatentError',
        code: expect.stringMatching(/^(BAD_FILE|LIMIT_EXCEEDED)$/),
      });
      return outcome.message.startsWith(name);
    };
    const numRuns = Number(process.env.PROPERTY_RUNS ?? 60);
    await fc.assert(fc.asyncProperty(edits, fc.constantFrom(file, file, 'unnamed'), endsWell), {
      seed: 3,
      numRuns,
    });
  },
);

test('any text comes back unchanged from CSV and JSON, however the bytes are cut', async () => {
  const text = fc
    .string({ unit: fc.constantFrom(...'a "\\,;|\t\n{}[]é茶😀') })
    .map((middle) => `a${middle}z`);
  const roundTrips = async (texts, delimiter, chunkSize) => {
    const documents = texts.map((text, index) => ({ key: String(index), text }));
    const rows = documents.map(({ key, text }) => `${key}${delimiter}"${text.replaceAll('"', '""')}"\n`);
    const files = {
      'a.csv': `key${delimiter}text\n${rows.join('')}`.replaceAll('\n', '\r\n'),
      'a.json': JSON.stringify(documents, null, 1),
      'a.jsonl': documents.map((document) => JSON.stringify(document)).join('\n'),
    };
    for (const [name, content] of Object.entries(files))
      expect(await read(name, content, {}, chunkSize)).toEqual(documents);
  };
  const inputs = [
    fc.array(text, { maxLength: 6 }),
    fc.constantFrom(...',;\t|'),
    fc.integer({ min: 1, max: 40 }),
  ];
  await fc.assert(fc.asyncProperty(...inputs, roundTrips), { seed: 4, numRuns: 40 });
});
