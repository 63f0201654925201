import { randomUUID } from 'node:crypto';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { startServer } from 'latentql/server';
import { withLateOptimizing } from '#dist/storage/embedded/tiering';
import { TEMPLATE } from './template.js';

/** Set this to a PostgreSQL server's URL to run the API tests there, each in a database of its own. */
const postgres = process.env.LATENTQL_TEST_POSTGRES;

/** V8 shares a module's code among threads for as long as one holds it, so no later server compiles PostgreSQL again. */
let compiledPostgres;
async function keepPostgresCompiled() {
  const folder = dirname(createRequire(import.meta.url).resolve('@electric-sql/pglite'));
  compiledPostgres ??= await withLateOptimizing(() =>
    WebAssembly.compile(readFileSync(join(folder, 'pglite.wasm'))),
  );
}

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'latentql-test-'));

/** An empty database of the kind under test: its server options, its command-line flags, and how to remove it. */
export async function emptyDatabase({ embedded = !postgres } = {}) {
  if (embedded) {
    await keepPostgresCompiled();
    const dataDir = scratchFolder();
    cpSync(TEMPLATE, dataDir, { recursive: true });
    return {
      options: { dataDir },
      flags: ['--data-dir', dataDir],
      remove: () => rmSync(dataDir, { recursive: true }),
    };
  }
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const administer = async (statement) => {
    const client = new pg.Client(postgres);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  };
  await administer(`CREATE DATABASE ${name}`);
  const databaseUrl = Object.assign(new URL(postgres), { pathname: name }).href;
  return {
    options: { databaseUrl },
    flags: ['--database-url', databaseUrl],
    remove: () => administer(`DROP DATABASE ${name} WITH (FORCE)`),
  };
}

/** Ways to talk to the server at `url()`. */
export function clientOf(url, headers = {}) {
  const client = {
    /** The whole answer. */
    async execute(query, variables) {
      const body = JSON.stringify({ query, variables });
      return (
        await fetch(url(), {
          method: 'POST',
          headers: { 'content-type': 'application/json', ...headers },
          body,
        })
      ).json();
    },
    /** The data of an answer that must have no error. */
    async query(query, variables) {
      const { data, errors } = await client.execute(query, variables);
      if (errors) throw new Error(JSON.stringify(errors));
      return data;
    },
    /** The code and message of an answer's first error. */
    async error(query, variables) {
      const { errors } = await client.execute(query, variables);
      return errors && { code: errors[0].extensions.code, message: errors[0].message };
    },
    /** Adds documents, or plain texts under the keys d0, d1, … */
    async add(corpus, documents) {
      const mutation = `mutation ($corpus: String!, $documents: [DocumentInput!]!) {
        addDocuments(corpus: $corpus, documents: $documents) { added updated unchanged } }`;
      const inputs = documents.map((text, i) => (typeof text === 'string' ? { key: `d${i}`, text } : text));
      return (await client.query(mutation, { corpus, documents: inputs })).addDocuments;
    },
    async createCorpus(name, documents = []) {
      const { createCorpus } = await client.query(
        'mutation ($name: String!) { createCorpus(input: { name: $name }) { id name } }',
        { name },
      );
      await client.add(name, documents);
      return createCorpus;
    },
    async fit(input, wait = true) {
      const mutation = `mutation ($input: FitModelInput!, $wait: Boolean) {
        fitModel(input: $input, wait: $wait) { id name status error errorCode topicCount } }`;
      return (await client.query(mutation, { input, wait })).fitModel;
    },
  };
  return client;
}

/** A real server on an empty database, for the tests of one file. It has `url`, `app`, `restart` and a client's methods. */
export function useServer(options = {}) {
  let database;
  const api = clientOf(() => api.url);
  const start = async () =>
    Object.assign(api, await startServer({ port: 0, threads: 1, ...database.options, ...options }));
  api.restart = () => api.close().then(start);
  beforeAll(async () => {
    api.database = database = await emptyDatabase();
    await start();
  });
  afterAll(async () => {
    await api.close?.();
    await database.remove();
  });
  return api;
}
