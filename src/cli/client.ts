import { request as requestHttp, type IncomingMessage } from 'node:http';
import { request as requestHttps } from 'node:https';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { LatentError, messageOf, type ErrorCode } from '../errors.js';
import type { ClientFlags } from './options.js';
import { progressBar } from './output.js';
import { visitServer } from './servers.js';

export interface Answer<Data = unknown> {
  readonly data?: Data;
  readonly errors?: { message: string; extensions?: { code?: ErrorCode } }[];
}

interface JobState {
  readonly status: string;
  readonly progress: number;
  readonly error: string | null;
  readonly errorCode: ErrorCode | null;
}

/** Talks to a server. It uses `node:http`, since `fetch` gives up on an answer that takes five minutes. */
export class Client {
  constructor(
    readonly url: string,
    private readonly key?: string,
  ) {}

  /** Sends a request to a path beside /graphql, and resolves once the answer begins, whatever its status. */
  send(path: string, body?: Readable, headers: Record<string, string> = {}): Promise<IncomingMessage> {
    const url = new URL(path, this.url);
    if (this.key) headers = { ...headers, authorization: `Bearer ${this.key}` };
    return new Promise((resolve, reject) => {
      const request = (url.protocol === 'https:' ? requestHttps : requestHttp)(
        url,
        { method: body ? 'POST' : 'GET', headers, agent: false },
        resolve,
      );
      request.on('error', (error) =>
        reject(new LatentError('UNAVAILABLE', `Cannot reach ${this.url}: ${messageOf(error)}.`)),
      );
      if (body) body.on('error', (error) => (reject(error), request.destroy())).pipe(request);
      else request.end();
    });
  }

  sendJson(path: string, body: object): Promise<IncomingMessage> {
    return this.send(path, Readable.from([JSON.stringify(body)]), { 'content-type': 'application/json' });
  }

  /** The JSON of an answer that is not a GraphQL one. It throws if that is an error. */
  async read<Result>(response: IncomingMessage): Promise<Result> {
    return orThrow(await this.parse(response)) as Result;
  }

  /** The whole answer to a GraphQL request, errors and all. */
  async execute<Data>(query: string, variables?: object, operationName?: string): Promise<Answer<Data>> {
    const response = await this.sendJson('graphql', { query, variables, operationName });
    return this.parse(response) as Promise<Answer<Data>>;
  }

  async query<Data>(query: string, variables?: object): Promise<Data> {
    return orThrow(await this.execute<Data>(query, variables)).data!;
  }

  /** Starts a job by a mutation that takes one `input`, waits for it, and gives those of its `fields`. */
  async runJob<Job>(mutation: string, input: object, label: string, fields: string): Promise<Job> {
    const type = `${mutation[0].toUpperCase()}${mutation.slice(1)}Input`;
    const start = `mutation ($input: ${type}!) { job: ${mutation}(input: $input) { id } }`;
    const { id } = (await this.query<{ job: { id: string } }>(start, { input })).job;
    await this.follow(id, label);
    return (await this.query<{ node: Job }>(`query ($id: ID!) { node(id: $id) { ${fields} } }`, { id })).node;
  }

  /** Shows a job's progress until it has succeeded. Ctrl-C cancels it. */
  private async follow(id: string, label: string): Promise<void> {
    const cancel = () =>
      void this.execute('mutation ($id: ID!) { cancel(id: $id) { id } }', { id }).catch(() =>
        process.exit(130),
      );
    const bar = progressBar(label);
    process.once('SIGINT', cancel);
    try {
      for (let pause = 10; ; pause = Math.min(100, 1.2 * pause)) {
        const { node } = await this.query<{ node: JobState | null }>(
          'query ($id: ID!) { node(id: $id) { ... on Job { status progress error errorCode } } }',
          { id },
        );
        if (node?.status === 'SUCCEEDED') return;
        if (node?.errorCode) throw new LatentError(node.errorCode, node.error!);
        if (!node || node.status === 'CANCELLED') throw new Error(`${label} was cancelled.`);
        bar.update(node.progress);
        await setTimeout(pause);
      }
    } finally {
      process.off('SIGINT', cancel);
      bar.clear();
    }
  }

  private async parse(response: IncomingMessage): Promise<Answer> {
    if (response.headers['content-type']?.includes('json')) return JSON.parse(await text(response)) as Answer;
    response.destroy();
    throw new LatentError(
      'UNAVAILABLE',
      `${this.url} answered with status ${response.statusCode} and no JSON. Is it a LatentQL server?`,
    );
  }
}

function orThrow<A extends Answer>(answer: A): A {
  const [error] = answer.errors ?? [];
  if (error) throw new LatentError(error.extensions?.code ?? 'INTERNAL', error.message);
  return answer;
}

/** Runs `work` against --url, or the server that has the data directory open, or else a server started for it. */
export async function withClient<Result>(
  flags: ClientFlags,
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  if (flags.url) return work(new Client(flags.url, flags.key));
  const { url, key, end } = await visitServer(flags);
  return work(new Client(url, key)).finally(end);
}
