// PostgreSQL as people have it: other settings, a pooler, a private certificate, neighbours, few rights, an older format.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import pg from 'pg';
import { startServer } from 'latentql/server';
import { Initial } from '#dist/storage/migrations/initial';
import { plantedTexts } from '../test/support/corpora.js';
import { clientOf } from '../test/support/server.js';
import { drill } from './support/drill.js';

async function inPsql(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(statement).finally(() => client.end());
}

async function withServer(databaseUrl, use = async () => {}) {
  const server = await startServer({ databaseUrl, port: 0, threads: 1 });
  await use(
    clientOf(() => server.url),
    server.app,
  ).finally(() => server.close());
}

/** Writes, reads and runs a job. */
async function works(api) {
  const corpus = randomUUID();
  const dated = { key: 'dated', text: 'Noël 圣诞', date: '2024-03-05T10:00:00.000Z' };
  await api.createCorpus(corpus, [...plantedTexts({ documents: 40 }), dated]);
  const edit = `mutation { updateDocument(corpus: "${corpus}", key: "dated", input: { tags: ["x"] }) { key text date } }`;
  assert.deepEqual((await api.query(edit)).updateDocument, dated);
  assert.equal((await api.fit({ corpus, algorithm: { lsa: { topics: 2 } } })).status, 'SUCCEEDED');
}

const changed = (url, parts) => Object.assign(new URL(url), parts).href;
const nameOf = (url) => new URL(url).pathname.slice(1);
const tablesInPublic = async (url) =>
  (await inPsql(url, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)).rows.map(
    (row) => row.tablename,
  );

const cases = {
  async "other settings, options in the URL, and another application's tables"(url) {
    for (const setting of [
      `datestyle = 'SQL, DMY'`,
      `timezone = 'Asia/Kathmandu'`,
      `client_encoding = LATIN1`,
    ])
      await inPsql(url, `ALTER DATABASE ${nameOf(url)} SET ${setting}`);
    await inPsql(url, `CREATE TABLE migrations AS SELECT 'Theirs1' AS name; CREATE TABLE jobs (theirs text)`);
    await withServer(`${url}?options=-c%20search_path%3Dpublic`, works);
    assert.deepEqual((await tablesInPublic(url)).sort(), ['jobs', 'migrations']);
  },

  async 'PgBouncer in session mode'(url) {
    await withServer(changed(process.env.LATENTQL_TEST_PGBOUNCER, { pathname: nameOf(url) }), works);
  },

  async 'a private certificate'(url) {
    const isEncrypted = async (_, { database }) =>
      assert(
        (await database.pool.query('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()')).rows[0].ssl,
      );
    await withServer(`${url}?sslmode=require`, isEncrypted);
    await withServer(
      `${url}?sslmode=verify-ca&sslrootcert=${process.env.LATENTQL_TEST_POSTGRES_CA}`,
      isEncrypted,
    );
    await assert.rejects(withServer(`${url}?sslmode=verify-full`), /sslrootcert/);
  },

  async 'a writer that waits for longer than statement_timeout'(url) {
    await withServer(url, (_, other) =>
      withServer(`${url}?options=-c%20statement_timeout%3D1000`, async (api) => {
        const { id } = await api.createCorpus('busy');
        let added;
        await other.locks.hold(id, () => {
          added = api.add('busy', ['It waited']);
          return setTimeout(1500);
        });
        assert.equal((await added).added, 1);
      }),
    );
  },

  async 'a role without rights, and the remedy that it is given'(url) {
    const username = `role_${nameOf(url)}`;
    const password = randomUUID();
    await inPsql(url, `CREATE ROLE ${username} LOGIN PASSWORD '${password}'`);
    const limited = changed(url, { username, password });
    await assert.rejects(withServer(limited), { code: 'FORBIDDEN', message: /GRANT CREATE ON DATABASE/ });
    await inPsql(url, `GRANT CREATE ON DATABASE ${nameOf(url)} TO ${username}`);
    await withServer(limited, works);
  },

  async 'a database of format 1, whose tables stay in public'(url) {
    const initial = new Initial();
    await initial.up({ query: (statement) => inPsql(url, statement) });
    await inPsql(
      url,
      `CREATE TABLE migrations (id serial PRIMARY KEY, timestamp bigint, name varchar);
       INSERT INTO migrations (timestamp, name) VALUES (1798848000000, '${initial.name}');
       INSERT INTO corpora (id, name) VALUES (gen_random_uuid(), 'earlier')`,
    );
    const opens = (api) => api.add('earlier', ['Still here']);
    await Promise.all([withServer(url, opens), withServer(url, works)]);
    assert((await tablesInPublic(url)).includes('derived'));
  },
};

await drill(async (newDatabase) => {
  for (const [name, check] of Object.entries(cases)) {
    await check((await newDatabase('PostgreSQL')).options.databaseUrl);
    console.log(`Works with ${name}.`);
  }
});
