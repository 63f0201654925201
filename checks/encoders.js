// A real encoder as a new user meets it: the runtime is missing, the error's own command adds it, and the command line
// fits and searches. With LATENTQL_ENCODER_DIR set to a folder that has the runtime, nothing is installed.
import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { fit } from 'latentql';
import { openEncoder } from '#dist/encoders/sources';
import { agreement } from '#dist/evaluation/agreement';
import { dot } from '#dist/math/matrix';
import { topIndices } from '#dist/math/ranking';
import { ENCODER, encodedBy, labelledSample } from '../bench/support/encoders.js';

const folder = mkdtempSync(`${tmpdir()}/latentql-encoders-`);
process.on('exit', () => rmSync(folder, { recursive: true }));

if (!process.env.LATENTQL_ENCODER_DIR) {
  process.env.LATENTQL_ENCODER_DIR = `${folder}/encoders`;
  const { code, message } = await openEncoder(ENCODER).catch((error) => error);
  assert.equal(code, 'ENCODER_FAILED');
  execSync(`${/Add it with: (.+)/.exec(message)[1]} --prefer-offline --no-audit --no-fund`, {
    stdio: 'inherit',
  });
}

const encoder = await openEncoder(ENCODER);
const encode = (texts, threads = 1) => encoder.encode(texts, { threads });
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
const opening = 'x7q'.repeat(20).concat(' ').repeat(15);
const [refund, moneyBack, cat, ...long] = await encode([
  'I would like a refund',
  'Please give me my money back',
  'The cat sleeps on the sofa',
  `${opening} refund`,
  `${opening} cat`,
]);
assert.ok(cosine(refund, moneyBack) > cosine(refund, cat) + 0.3, 'texts that mean the same lie closer');
assert.notDeepEqual(long[0], long[1], "what lies past the model's window counts");

const { texts, labels, topics } = labelledSample('short-stackoverflow', 600);
const together = await encode([...texts.slice(0, 40), 'I would like a refund'], 2);
assert.deepEqual(together.at(-1), refund, 'a vector does not depend on its neighbours or on the threads');

const { documents } = await encodedBy(encoder, texts, 2);
async function nmi(name) {
  const model = await fit(
    documents,
    { algorithm: { clusters: { topics } }, encoder: name },
    { encoders: [encoder] },
  );
  const leading = (await model.transform(documents)).map(({ vector }) => topIndices(vector, 1)[0]);
  return agreement(
    leading,
    labels.map((label) => [label]),
  ).nmi;
}
const withEncoder = await nmi(ENCODER);
const byWords = await nmi();
console.log(
  `NMI on ${texts.length} questions: ${withEncoder.toFixed(3)}, and by words alone ${byWords.toFixed(3)}`,
);
assert.ok(withEncoder > byWords + 0.05);

const tickets = [
  'I would like a refund for this order',
  'The refund for my order has not come',
  'My parcel is late again',
  'The courier lost my parcel',
  'I forgot my password',
  'The password reset does not work',
];
writeFileSync(`${folder}/tickets.jsonl`, tickets.map((text) => JSON.stringify({ text })).join('\n'));
const main = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const latentql = (...words) =>
  execFileSync(process.execPath, [main, ...words], { cwd: folder, encoding: 'utf8' });
latentql('import', 'tickets.jsonl', '--corpus', 'tickets');
latentql('fit', '--corpus', 'tickets', '--algorithm', 'clusters', '--topics', '3', '--encoder', ENCODER);
const query =
  '{ corpus(name: "tickets") { model(name: "clusters") { search(query: "money back", first: 1) { document { text } } } } }';
assert.match(latentql('query', query, '--encoder', ENCODER), /refund/);
console.log('"money back" finds a refund.');
