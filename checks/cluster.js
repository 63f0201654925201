// Replicas and workers on one PostgreSQL, through kills, signals and a restart of the database.
// With --full, a job really kills three workers, which takes a minute.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createClient } from 'graphql-ws';
import pg from 'pg';
import { WebSocket } from 'ws';
import { timed } from '../bench/support/measure.js';
import { latentql, SLOW_PLUGIN, start, until } from '../test/ops/processes.js';
import { plantedTexts } from '../test/support/corpora.js';
import { drill, full } from './support/drill.js';

const slowFit = (options) => ({
  corpus: 'notes',
  algorithm: { slow: { topics: 4, ...options } },
  stopping: { rule: 'FIXED', maxIterations: 20 },
});

async function step(claim, work) {
  const { result, seconds } = await timed(work);
  console.log(`${claim} (${seconds.toFixed(1)} s)`);
  return result;
}

async function exercise({ flags, options }) {
  const select = async (statement) => {
    const client = new pg.Client({
      connectionString: options.databaseUrl,
      options: '-c search_path=latentql',
    });
    await client.connect();
    return (await client.query(statement).finally(() => client.end())).rows;
  };
  const startReplica = () => start('serve', [...flags, ...SLOW_PLUGIN, '--jobs', '0']);
  const startWorker = (...more) => start('worker', [...flags, ...SLOW_PLUGIN, ...more]);

  const [api, replica, plain] = await step('Processes that start together migrate once', async () => {
    const processes = await Promise.all([startReplica(), startReplica(), start('worker', flags)]);
    const names = (await select('SELECT name FROM migrations')).map(({ name }) => name);
    assert.ok(names.length > 0 && new Set(names).size === names.length, String(names));
    return processes;
  });
  await api.createCorpus('notes', plantedTexts());
  const begin = async (options) => {
    const { id } = await api.fit(slowFit(options), false);
    await until(async () => (await api.job(id)).progress > 0.1);
    return id;
  };

  await step('A worker that lacks a plugin says so', async () => {
    assert.match((await api.fit(slowFit())).error, /worker on .* lacks a plugin.*"slow"/);
    assert.equal(await plain.stop(), 0);
  });

  let worker = await startWorker();
  const reference = await step("A replica streams the progress of another's job", async () => {
    const { id } = await api.fit(slowFit({ pause: 30 }), false);
    const socket = createClient({ url: replica.url.replace('http', 'ws'), webSocketImpl: WebSocket });
    const iterations = [];
    for await (const { data } of socket.iterate({
      query: `subscription { jobUpdates(id: "${id}") { steps { iteration } } }`,
    }))
      iterations.push(...data.jobUpdates.steps);
    assert.equal(iterations.length, 20);
    return replica.weights(id);
  });
  const succeeds = async (id, seconds) =>
    assert.deepEqual(
      [(await api.finished(id, seconds)).status, await api.weights(id)],
      ['SUCCEEDED', reference],
    );

  await step("Cancelling frees the worker, and deleting empties another replica's cache", async () => {
    await replica.query(`mutation { cancel(id: "${await begin({ pause: 500 })}") { id } }`);
    await until(() => worker.log.includes('"outcome":"interrupted"'), 9);
    const cached = async () =>
      !/^latentql_cache_bytes 0$/m.test(await (await replica.get('/metrics')).text());
    assert.ok(await cached());
    await api.query('mutation { deleteModel(corpus: "notes", name: "slow") }');
    await until(async () => !(await cached()));
  });

  await step('Everything reconnects after a crash of the database', async () => {
    const id = await begin({ pause: 50 });
    execFileSync(process.env.LATENTQL_TEST_POSTGRES_RESTART, { stdio: 'ignore' });
    for (const process of [api, replica, worker]) await until(async () => (await process.get('/readyz')).ok);
    await succeeds(id);
    await succeeds((await replica.fit(slowFit())).id);
  });

  await step('SIGTERM lets a short job and its request finish', async () => {
    const answer = replica.fit(slowFit({ pause: 30 }));
    await until(async () => (await select(`SELECT FROM jobs WHERE status = 'RUNNING'`)).length > 0);
    const codes = await Promise.all([worker.stop(), replica.stop()]);
    assert.deepEqual([...codes, (await answer).status], [0, 0, 'SUCCEEDED']);
    assert.doesNotMatch(worker.log, /t0w0/);
  });

  worker = await startWorker('--drain-seconds', '0');
  const id = await begin({ pause: 100 });
  await step('SIGTERM hands a long job back', async () => {
    assert.deepEqual([await worker.stop(), (await api.job(id)).status], [0, 'QUEUED']);
  });

  worker = await startWorker();
  await until(async () => (await api.job(id)).status === 'RUNNING');
  await worker.stop('SIGKILL');
  await step("A killed worker's job is finished by another, with the same bits", async () => {
    worker = await startWorker();
    await succeeds(id, full ? 27 : 90);
    assert.equal(
      (await select(`SELECT DISTINCT attempt FROM artifact_chunks WHERE job_id = '${id}'`)).length,
      1,
    );
  });

  await step('A job that keeps killing its worker fails', async () => {
    const { id } = await api.fit(slowFit({ fatal: true }), false);
    assert.equal(await worker.exited, 'SIGKILL');
    if (full) for (let death = 2; death <= 3; death++) await (await startWorker().catch(() => {}))?.exited;
    else await select(`UPDATE jobs SET tries = 3, round = round + 1 WHERE id = '${id}'`);
    await startWorker();
    assert.equal((await api.finished(id)).errorCode, 'WORKER_LOST');
  });

  await step('A key made elsewhere shuts a running replica', async () => {
    const key = (await latentql('keys', 'create', 'reader', ...flags)).stdout.trim();
    await until(async () => (await api.get('/metrics')).status === 401, 4);
    assert.equal((await latentql('query', '{ __typename }', '--url', api.url, '--key', key)).code, 0);
  });

  await step('A newer database is refused', async () => {
    await select(`INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Future9999999999999')`);
    await assert.rejects(startWorker(), /UNSUPPORTED_VERSION/);
  });
}

await drill(async (newDatabase) => exercise(await newDatabase('PostgreSQL')), { restartsPostgres: true });
