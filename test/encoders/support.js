import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';

/** Words that the test encoder knows to mean the same. */
export const SUBJECTS = {
  money: ['refund', 'repayment', 'reimbursement', 'rebate', 'cashback', 'compensation'],
  post: ['parcel', 'package', 'shipment', 'delivery', 'courier', 'consignment'],
  access: ['password', 'passcode', 'login', 'credentials', 'username', 'passphrase'],
};
const FILLERS = ['urgent', 'question', 'problem', 'account', 'customer', 'request', 'trouble'];
export const DIMENSIONS = 35;

/** A direction for each subject, and a little of a direction of its own for every word. */
export function vectorOf(text) {
  const vector = new Array(DIMENSIONS).fill(0);
  for (const word of text.toLowerCase().match(/\p{L}+/gu) ?? [text]) {
    const subject = Object.values(SUBJECTS).findIndex((words) => words.includes(word));
    if (subject >= 0) vector[subject] += 1;
    createHash('sha256')
      .update(word)
      .digest()
      .forEach((byte, k) => (vector[3 + k] += (byte - 127.5) / 3000));
  }
  return vector;
}

/** An encoder for the library, which notes the texts that it `saw`. */
export function testEncoder(changes) {
  const saw = [];
  const encode = async (texts) => (saw.push(...texts), texts.map(vectorOf));
  return { name: 'test', revision: 'a', saw, encode, ...changes };
}

/** Tickets whose words say nothing of which belong together. The last word of each subject is in none. */
export const TICKETS = Object.entries(SUBJECTS).flatMap(([subject, words]) =>
  words.slice(0, -1).flatMap((word) => FILLERS.map((filler) => ({ subject, text: `${filler} ${word}` }))),
);

/**
 * An embeddings service on loopback, for the tests of one file. It lists its answers backwards, as the protocol allows.
 * Where `service.interfere(input)` returns `{ status, headers, body }`, that is the answer.
 */
export function useService() {
  const service = { requests: [] };
  const server = createServer(async (request, response) => {
    const { model, input } = JSON.parse(await readText(request));
    service.requests.push({ path: request.url, model, input, authorization: request.headers.authorization });
    const data = input.map((text, index) => ({ index, embedding: vectorOf(text) })).reverse();
    const { status = 200, headers, body = { data } } = (await service.interfere?.(input, data)) ?? {};
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    service.url = `http://127.0.0.1:${server.address().port}/v1`;
  });
  beforeEach(() => Object.assign(service, { requests: [], interfere: undefined }));
  afterAll(() => server.close().closeAllConnections());
  service.texts = () => service.requests.flatMap(({ input }) => input);
  return service;
}
