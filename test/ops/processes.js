import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { clientOf } from '../support/server.js';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
export const SLOW_PLUGIN = ['--plugin', fileURLToPath(new URL('slow-plugin.js', import.meta.url))];

const children = new Set();
export const killAll = () => Promise.all(Array.from(children, (child) => child.stop('SIGKILL')));

/** Runs a command to its end. */
export const latentql = (...args) =>
  new Promise((resolve) =>
    execFile(process.execPath, [MAIN, ...args], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );

/** Starts `serve` or `worker` on a free port. It has a client's methods, and `log` holds its standard error. */
export async function start(command, flags, env) {
  const child = spawn(process.execPath, [MAIN, command, '--port', '0', '--threads', '1', ...flags], {
    env: { ...process.env, ...env },
  });
  const self = Object.assign(
    clientOf(() => self.url),
    {
      pid: child.pid,
      log: '',
      exited: once(child, 'close').then(([code, signal]) => (children.delete(self), code ?? signal)),
      stop: (signal = 'SIGTERM') => (child.kill(signal), self.exited),
      get: (path) => fetch(new URL(path, self.url)),
      job: async (id) =>
        (await self.query(`{ node(id: "${id}") { ... on Job { id status progress error errorCode } } }`))
          .node,
      finished: (id, seconds) =>
        until(async () => {
          const job = await self.job(id);
          return !/QUEUED|RUNNING/.test(job.status) && job;
        }, seconds),
      /** Every weight of a model, to compare it with another. */
      weights: async (id) =>
        JSON.stringify(
          await self.query(
            `{ node(id: "${id}") { ... on Model { topics { strength terms(first: 200) { term weight } } } } }`,
          ),
        ),
      async upload(corpus, documents) {
        const body = documents.map((document) => JSON.stringify(document)).join('\n');
        return (
          await fetch(new URL(`/corpora/${corpus}/documents?filename=a.jsonl`, self.url), {
            method: 'POST',
            body,
          })
        ).json();
      },
    },
  );
  children.add(self);
  child.stderr.on('data', (text) => (self.log += text));
  const line = await Promise.race([once(createInterface(child.stdout), 'line'), self.exited]);
  if (!Array.isArray(line)) throw new Error(self.log);
  self.url = /http\S+/.exec(line[0])[0];
  return self;
}

/** The first truthy value of `probe`. */
export async function until(probe, seconds = 90) {
  for (const deadline = Date.now() + 1000 * seconds; Date.now() < deadline; await setTimeout(50)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Still false after ${seconds} s: ${probe}`);
}
