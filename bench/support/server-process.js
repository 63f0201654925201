import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, mkdtempSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Client } from '#dist/cli/client';
import { dataFile } from './data.js';
import { residentMegabytes } from './measure.js';

export const latentql = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** `latentql serve` in a process of its own, with a client for it. */
export async function serve(dataDir) {
  const child = spawn(process.execPath, [latentql, 'serve', '--port', '0', '--data-dir', dataDir], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  const client = new Client(/http\S+/.exec(line)[0]);
  const options = {
    agent: new Agent({ keepAlive: true }),
    method: 'POST',
    headers: { 'content-type': 'application/json' },
  };
  return Object.assign(client, {
    dataDir,
    pid: child.pid,
    /** The bytes of the answer to a request that must succeed, over a connection that stays open. */
    async post(query, variables) {
      const chunks = [];
      await new Promise((resolve, reject) => {
        const read = (response) => response.on('data', (chunk) => chunks.push(chunk)).on('end', resolve);
        request(client.url, options, read).on('error', reject).end(JSON.stringify({ query, variables }));
      });
      const answer = Buffer.concat(chunks);
      if (answer.toString('latin1', 0, 8) !== '{"data":') throw new Error(String(answer));
      return answer;
    },
    stop: () => child.kill() && exited,
    megabytes: (field) => residentMegabytes(child.pid, field),
    importDataSet: async (name, corpus = name) =>
      client.read(
        await client.send(
          `corpora/${corpus}/documents?filename=${name}.jsonl.gz`,
          createReadStream(dataFile(name)),
        ),
      ),
    async add(corpus, documents) {
      await client.query('mutation ($corpus: String!) { createCorpus(input: { name: $corpus }) { id } }', {
        corpus,
      });
      const mutation =
        'mutation ($corpus: String!, $documents: [DocumentInput!]!) { addDocuments(corpus: $corpus, documents: $documents) { added } }';
      for (let i = 0; i < documents.length; i += 1000)
        await client.query(mutation, { corpus, documents: documents.slice(i, i + 1000) });
    },
    async fit(input) {
      const { fitModel } = await client.query(
        'mutation ($input: FitModelInput!) { fitModel(input: $input, wait: true) { error } }',
        { input },
      );
      if (fitModel.error) throw new Error(fitModel.error);
    },
  });
}

/** Runs `work` against a server on a new data directory. */
export async function withServer(work) {
  const dataDir = mkdtempSync(`${tmpdir()}/latentql-bench-`);
  const server = await serve(dataDir);
  try {
    return await work(server);
  } finally {
    await server.stop();
    rmSync(dataDir, { recursive: true });
  }
}
