import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import { getIntrospectionQuery, parse } from 'graphql';
import { auditServer } from 'graphql-http';
import { createClient } from 'graphql-ws';
import { startServer } from 'latentql/server';
import { WebSocket } from 'ws';
import { parsedQueries } from '#dist/server/parsed-queries';
import { RateLimit } from '#dist/server/rate-limit';
import { Keys } from '#dist/services/access/keys';
import { sql } from '#dist/storage/sql';
import { plantedTexts } from '../support/corpora.js';
import { clientOf, useServer } from '../support/server.js';

const DASHBOARD = 'https://dashboard.example';
const api = useServer({ origins: [DASHBOARD], maxBodyMegabytes: 2, maxQueuedJobs: 2 });
const NAMES = '{ corpora { nodes { name } } }';
let model;

beforeAll(async () => {
  await api.createCorpus('notes', plantedTexts({ documents: 1000, length: 8 }));
  model = await api.fit({ corpus: 'notes', algorithm: { lsa: { topics: 20 } } });
});

/** Unlike `fetch`, it sends any header. */
function send(path, { method = 'POST', headers, body = JSON.stringify({ query: NAMES }) } = {}) {
  const options = { method, headers: { 'content-type': 'application/json', ...headers } };
  return new Promise((resolve, reject) =>
    request(new URL(path, api.url), options, (response) => resolve(response.resume()))
      .on('error', reject)
      .end(method === 'POST' ? body : undefined),
  );
}

const statusOf = async (...args) => (await send(...args)).statusCode;

/** The first answer to an operation over WebSocket, or else its errors or the code that the socket closed with. */
async function overSocket({ query, headers, authorization }) {
  const client = createClient({
    url: api.url.replace('http', 'ws'),
    retryAttempts: 0,
    connectionParams: { authorization },
    webSocketImpl: class extends WebSocket {
      constructor(url, protocol) {
        super(url, protocol, { headers });
      }
    },
  });
  query ??= `subscription { jobUpdates(id: "${model.id}") { job { status } } }`;
  try {
    return (await client.iterate({ query }).next()).value.data.jobUpdates.job.status;
  } catch (error) {
    return error[0]?.extensions.code ?? error.code ?? error.message;
  } finally {
    await Promise.resolve(client.dispose()).catch(() => {});
  }
}

describe('without keys', () => {
  test.each([
    [{}, 200],
    [{ host: 'localhost:4000' }, 200],
    [{ host: '[::1]:4000', origin: 'http://[::1]:4000' }, 200],
    [{ origin: DASHBOARD }, 200],
    [{ host: 'rebound.example', origin: 'http://rebound.example' }, 403],
    [{ host: '127.0.0.1.example' }, 403],
    [{ origin: 'https://other.example' }, 403],
    [{ origin: 'http://localhost:1' }, 403],
    [{ origin: 'null' }, 403],
    [{ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'script' }, 403],
  ])('a request with %j gets %d on every way in', async (headers, status) => {
    expect(await statusOf('/graphql', { headers })).toBe(status);
    expect(await statusOf('/metrics', { method: 'GET', headers })).toBe(status);
    const upload = await statusOf('/corpora/uploads/documents?filename=a.jsonl', {
      headers,
      body: '{"text":"a"}',
    });
    expect(upload).toBe(status);
    expect(await overSocket({ headers })).toMatch(status === 200 ? 'SUCCEEDED' : '403');
  });

  test('only listed origins get CORS headers', async () => {
    const allowed = async (origin) =>
      (await send('/graphql', { method: 'OPTIONS', headers: { origin } })).headers[
        'access-control-allow-origin'
      ];
    expect([await allowed(DASHBOARD), await allowed('https://other.example')]).toEqual([
      DASHBOARD,
      undefined,
    ]);
  });

  test('a listed origin may read the name and the revision of an export', async () => {
    const { headers } = await send('/corpora/notes/models/lsa/topics.csv', {
      method: 'GET',
      headers: { origin: DASHBOARD },
    });
    for (const name of ['content-disposition', 'latentql-revision']) {
      expect(headers).toHaveProperty(name);
      expect(headers['access-control-expose-headers'].split(',')).toContain(name);
    }
  });

  test('nobody but the owner makes keys or restores', async () => {
    expect(await statusOf('/keys', { body: '{"name":"mine","role":"write"}' })).toBe(403);
    expect(await statusOf('/restore')).toBe(403);
  });

  test('listening beyond loopback is refused', async () => {
    const source = Promise.resolve(
      api.database.options.databaseUrl ?? { address: () => api.app.database.share(), close() {} },
    );
    await expect(startServer({ host: '0.0.0.0', port: 0, jobs: 0 }, source)).rejects.toThrow(/without keys/);
  });

  test('every MUST of the GraphQL over HTTP audit passes', async () => {
    const results = await auditServer({ url: api.url, fetchFn: fetch });
    const missed = results.filter(({ status }) => status !== 'ok').map(({ name }) => name);
    expect(results.length).toBeGreaterThan(50);
    expect(missed.filter((name) => name.startsWith('MUST'))).toEqual([]);
  });
});

describe('limits', () => {
  const repeat = (count, piece) => Array.from({ length: count }, (_, i) => piece(i)).join(' ');
  const nest = (levels, first) =>
    `{ corpus(name: "notes") { ${`documents(first: ${first}) { nodes { corpus {`.repeat(levels)} name ${'} } }'.repeat(levels)} } }`;
  const doubling = repeat(40, (i) => `fragment f${i} on Query { ...f${i + 1} ...f${i + 1} }`);

  test.each([
    ['depth', nest(7, 1), /20 levels of depth/],
    ['nesting that the parser cannot follow', `${'{ a '.repeat(30_000)}${'}'.repeat(30_000)}`, /depth/],
    ['aliases', `{ ${repeat(501, (i) => `a${i}: __typename`)} }`, /500 aliases/],
    ['one field many times', `{ ${repeat(9000, () => '__typename')} }`, /100 repeats/],
    ['fragments that double', `{ ...f0 } ${doubling} fragment f40 on Query { __typename }`, /100 repeats/],
    ['tokens', `{ a(b: [${repeat(200_000, () => 1)}]) }`, /200000 tokens/],
    ['cost', nest(2, 1000), /cost .* limit is 1000000/],
    ['body size', `{ __typename } # ${'x'.repeat(3e6)}`, /body is 2097152 bytes/],
  ])('%s: the refusal names the limit', async (_, query, message) => {
    expect(await api.error(query)).toEqual({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringMatching(message),
    });
  });

  test('cost follows variables and their defaults', async () => {
    const query = `query ($n: Int = 2000) ${nest(2, '$n')}`;
    expect((await api.error(query)).code).toBe('LIMIT_EXCEEDED');
    expect(await api.error(query, { n: 2 })).toBeUndefined();
    expect((await api.error(nest(2, 1000), { '': 0 })).message).toMatch(/limit is 1000000/);
  });

  test('an answer that outgrows its estimate is stopped', async () => {
    const { errors } = await api.execute(nest(5, 'null'));
    expect(errors.length).toBeLessThan(10);
    expect(errors[0].message).toMatch(/5000000 values/);
  });

  test('a body counts as decompressed', async () => {
    const body = gzipSync(JSON.stringify({ query: NAMES, padding: 'x'.repeat(3e6) }));
    expect(await statusOf('/graphql', { headers: { 'content-encoding': 'gzip' }, body })).toBe(413);
  });

  test('subscriptions have the same limits, and nothing else runs over WebSocket', async () => {
    const aliases = repeat(501, (i) => `a${i}: id`);
    expect(await overSocket({ query: `subscription { jobUpdates(id: "") { job { ${aliases} } } }` })).toBe(
      'LIMIT_EXCEEDED',
    );
    expect(await overSocket({ query: 'mutation { deleteCorpus(name: "notes") }' })).toBe('BAD_INPUT');
  });

  test('introspection and large dashboard queries pass', async () => {
    expect((await api.query(getIntrospectionQuery())).__schema.types.length).toBeGreaterThan(20);
    const { corpus } = await api.query(`{ corpus(name: "notes") {
      documents(first: 1000) { edges { node { key tags mixture(model: "lsa") { topics(first: 3) { weight topic { label } } } } } }
      model(name: "lsa") { topics { terms(first: 1000) { term weight } } } } }`);
    expect([corpus.documents.edges.length, corpus.model.topics.length]).toEqual([1000, 20]);
  });

  test('the queue refuses more jobs than its limit', async () => {
    const { queue } = api.app;
    const stored = await queue.finished(model);
    await expect(queue.submitAll(stored.constructor, [stored, stored, stored])).rejects.toThrow(
      /queued jobs is 2/,
    );
  });

  test('a job that brings its own data is refused by a full queue too', async () => {
    const { database } = api.app;
    const file = await (
      await fetch(new URL('/corpora/notes/models/lsa/model.latentql', api.url))
    ).arrayBuffer();
    // Each waits for itself, so no worker ever takes it.
    await database.query(sql`
      INSERT INTO jobs (id, parent_id, kind, name, settings, status, waiting)
      SELECT id, id, 'model', 'blocker', '{}', 'RUNNING', true FROM (SELECT gen_random_uuid() AS id FROM generate_series(1, 2)) AS ids`);
    const refusal = await api.error(
      'mutation { trainAnnotator(input: { name: "ours", algorithm: { rules: {} } }) { id } }',
    );
    const upload = await fetch(new URL('/corpora/notes/models/copy', api.url), {
      method: 'POST',
      body: file,
    });
    await database.query(sql`DELETE FROM jobs WHERE name = 'blocker'`);
    expect(await upload.text()).toMatch(/queued jobs is 2/);
    expect(refusal).toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringMatching(/queued jobs is 2/),
    });
  });

  test('only the latest parsed queries are kept, and no huge one', async () => {
    const store = parsedQueries();
    const keys = Array.from({ length: 2000 }, (_, i) => `q${i}`);
    for (const key of keys) await store.set(key, parse(`{ ${key} }`));
    await store.set('huge', parse(`{ a(text: "${'x'.repeat(2e6)}") }`));
    const kept = await Promise.all(
      [...keys, 'huge'].map(async (key) => ((await store.get(key)) ? [key] : [])),
    );
    expect(kept.flat()).toEqual(keys.slice(-500));
  });

  test('a misspelt setting is refused by its name', async () => {
    await expect(startServer({ databaseURL: 'postgres://localhost/none' })).rejects.toThrow(/databaseURL/);
  });

  test('each caller has its own rate', () => {
    const rate = new RateLimit(1);
    rate.take('a');
    rate.take('b');
    expect(() => Array.from({ length: 9 }, () => rate.take('a'))).toThrow(/1 requests a second/);
  });
});

describe('with keys', () => {
  const secrets = {};
  const headersOf = (role) => (role ? { authorization: `Bearer ${secrets[role] ?? role}` } : {});

  beforeAll(async () => {
    for (const role of ['read', 'write'])
      secrets[role] = await api.app.use(Keys).create({ name: role, role });
  });

  const mutation = JSON.stringify({
    query: 'query A { __typename } mutation B { deleteDocuments(corpus: "notes", keys: []) { deleted } }',
    operationName: 'B',
  });

  test.each([
    ['a query', '/graphql', {}, [401, 401, 200, 200]],
    ['a mutation', '/graphql', { body: mutation }, [401, 401, 403, 200]],
    [
      'an upload',
      '/corpora/uploads/documents?filename=a.jsonl',
      { body: '{"text":"b"}' },
      [401, 401, 403, 200],
    ],
    ['metrics', '/metrics', { method: 'GET' }, [401, 401, 200, 200]],
    ['a backup', '/backup', { method: 'GET' }, [401, 401, 403, 200]],
    ['keys', '/keys', { method: 'GET' }, [401, 401, 403, 403]],
    ['any other reading', '/elsewhere', { method: 'GET' }, [401, 401, 404, 404]],
    ['any other writing', '/elsewhere', { method: 'DELETE' }, [401, 401, 403, 404]],
    ['readiness', '/readyz', { method: 'GET' }, [200, 200, 200, 200]],
  ])('%s answers no key, a wrong one, a reader and a writer', async (_, path, options, expected) => {
    const callers = [undefined, 'lql_wrong', 'read', 'write'];
    expect(
      await Promise.all(callers.map((role) => statusOf(path, { ...options, headers: headersOf(role) }))),
    ).toEqual(expected);
  });

  test('a WebSocket needs one', async () => {
    expect(await overSocket({})).toBe(4403);
    expect(await overSocket(headersOf('read'))).toBe('SUCCEEDED');
  });

  test('only their hashes are stored', async () => {
    const { rows } = await api.app.database.pool.query('SELECT * FROM api_keys');
    expect(rows).toHaveLength(2);
    expect(JSON.stringify(rows)).not.toContain(secrets.read.slice(4));
  });

  test('revoking the last one leaves the server shut', async () => {
    for (const name of ['read', 'write']) await api.app.use(Keys).revoke(name);
    for (const role of [undefined, 'write'])
      expect((await clientOf(() => api.url, headersOf(role)).error(NAMES)).code).toBe('UNAUTHENTICATED');
  });
});
