import { inspect } from 'node:util';
import { openEncoder } from '#dist/encoders/sources';
import { encodeDocuments } from '#dist/model/encoding';
import { useService, vectorOf } from './support.js';

const KEY = 'sk-not-a-real-key';
const service = useService();
const open = () => openEncoder(`small@${service.url}`, { key: KEY });
const encode = async (texts, options) => (await open()).encode(texts, { threads: 1, ...options });
const numbered = (count, text = 'refund') =>
  Array.from({ length: count }, (_, i) => `${text} ${'x'.repeat(i % 50)}`);
const failure = (work) => work.then(JSON.stringify, ({ code, message }) => `${code} ${message}`);

test('answers are matched to texts by index, and the key goes as a bearer token', async () => {
  const texts = ['refund', 'parcel', 'login'];
  expect(await encode(texts)).toEqual(texts.map(vectorOf));
  expect(service.requests).toEqual([
    { path: '/v1/embeddings', model: 'small', input: texts, authorization: `Bearer ${KEY}` },
  ]);
  expect(inspect(await open(), { showHidden: true })).not.toContain(KEY);
});

test("no request passes the protocol's limits, and none has a blank text", async () => {
  const documents = [
    ' ',
    ...Array.from({ length: 2100 }, (_, i) => `${i} ${'é'.repeat(200)}`),
    'z'.repeat(30_000),
  ];
  const vectors = await encodeDocuments(await open(), documents, { threads: 1 });
  expect([vectors[0].rows, vectors[1].rows, vectors.at(-1).rows]).toEqual([0, 1, 15]);
  for (const { input } of service.requests) {
    expect(input.length).toBeLessThanOrEqual(2048);
    expect(Buffer.byteLength(input.join(''))).toBeLessThanOrEqual(300_000);
    expect(input.every((text) => text.trim() && Buffer.byteLength(text) <= 8192)).toBe(true);
  }
});

test('a server with a lower limit gets smaller batches', async () => {
  service.interfere = ({ length }) => length > 32 && { status: 413, body: 'too many' };
  expect(await encode(numbered(100))).toEqual(numbered(100).map(vectorOf));
});

test.each([
  [429, '0'],
  [503, new Date(0).toUTCString()],
])('status %i is tried again', async (status, wait) => {
  service.interfere = () => service.requests.length < 3 && { status, headers: { 'retry-after': wait } };
  expect(await encode(['refund'])).toEqual([vectorOf('refund')]);
});

test('it does not ask again before Retry-After, and can be cancelled meanwhile', async () => {
  service.interfere = () => ({ status: 429, headers: { 'retry-after': '60' } });
  await expect(encode(['refund'], { signal: AbortSignal.timeout(1000) })).rejects.toThrow(/abort/);
  expect(service.requests.length).toBeLessThan(2);
});

test.each([
  [
    { status: 429, headers: { 'retry-after': '0' }, body: { error: { message: 'No quota' } } },
    /429: "No quota"/,
  ],
  [{ status: 429, headers: { 'retry-after': '86400' } }, /status 429/],
  [{ status: 401, body: `Wrong key ${KEY.slice(0, 9)}` }, /refused the key/],
  [{ status: 404, body: { error: { message: `No model for ${KEY}` } } }, /404: "No model for …"/],
  [{ status: 307, headers: { location: '/elsewhere' } }, /status 307/],
  [{ body: '<html>' }, /no list of embeddings/],
  [{ body: { data: [] } }, /one embedding for each of 2/],
  [{ body: { data: [0, 0].map((index) => ({ index, embedding: [1] })) } }, /one embedding for each/],
  [
    { body: { data: [[1, 2], [1]].map((embedding, index) => ({ index, embedding })) } },
    /has 1 numbers, where the others have 2/,
  ],
  [{ body: { data: [[1], [null]].map((embedding, index) => ({ index, embedding })) } }, /holds null/],
  [{ body: '{"data":[{"index":0,"embedding":[1]},{"index":1,"embedding":[1e99]}]}' }, /no finite number/],
])('the answer %j gives a coded error without the key', async (answer, expected) => {
  service.interfere = () => answer;
  const message = await failure(encodeDocuments(await open(), ['refund', 'parcel'], { threads: 1 }));
  expect(message).toMatch(/^ENCODER_FAILED/);
  expect(message).toMatch(expected);
  expect(message).not.toContain(KEY.slice(0, 9));
});

test('an address without a model, or with a password, is refused and not repeated', async () => {
  for (const given of [service.url, `small@${service.url.replace('//', '//me:secret@')}`]) {
    const message = await failure(openEncoder(given));
    expect(message).toMatch(/^BAD_INPUT Name a service as MODEL@URL/);
    expect(message).not.toContain('secret');
  }
});

test('a folder that holds no model says what it lacks', async () => {
  expect(await failure(openEncoder(import.meta.dirname))).toMatch(/^ENCODER_FAILED .*tokenizer\.json/);
});
