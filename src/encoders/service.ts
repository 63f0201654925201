/** A service that speaks the OpenAI embeddings protocol. */
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { z } from 'zod';
import { LatentError, messageOf, quote } from '../errors.js';
import type { EncodeOptions, EncoderIdentity, TextEncoder } from './contract.js';
import { serviceParts } from './names.js';

export interface ServiceSource extends EncoderIdentity {
  /** Where texts are posted. */
  readonly url: string;
}

/** The protocol allows 2,048 inputs and 300,000 tokens in a request, and a token is at least a byte. */
const MOST_INPUTS = 256;
const MOST_BYTES = 300_000;
const CONCURRENT_REQUESTS = 4;
const TIMEOUT_MS = 120_000;
/** Without a Retry-After, the waits double from the first, and so come to eight seconds. */
const TRIES = 6;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 300_000;
/** What servers with lower limits than the protocol's answer to a request that is too large. */
const TOO_LARGE = [400, 413, 422];

const answerShape = z.object({
  data: z.array(z.object({ index: z.int(), embedding: z.custom<number[]>(Array.isArray) })),
});

interface Answer {
  /** 0 if none came. */
  readonly status: number;
  readonly body: string;
  readonly retryAfter?: string | null;
}

/** Reads MODEL@URL. The protocol tells no revision, so the operator may add one after a #. */
export function parseService(given: string): ServiceSource | undefined {
  const parts = serviceParts(given);
  if (!parts) return undefined;
  const { model: name, address } = parts;
  const url = URL.parse(address);
  // The message leaves the address out, since it may hold a secret.
  if (!name || !url || url.username || url.password)
    throw new LatentError(
      'BAD_INPUT',
      'Name a service as MODEL@URL, such as text-embedding-3-small@https://api.openai.com/v1, and put its key in LATENTQL_ENCODER_KEY.',
    );
  const revision = url.hash.slice(1) || '1';
  url.pathname = url.pathname.replace(/(\/embeddings)?\/?$/, '/embeddings');
  return { name, revision, url: url.href };
}

export class ServiceEncoder implements TextEncoder {
  readonly name: string;
  readonly revision: string;
  // These are private at run time too, so that no log or dump of an encoder shows them.
  readonly #url: string;
  readonly #key?: string;

  constructor({ name, revision, url }: ServiceSource, key?: string) {
    this.name = name;
    this.revision = revision;
    this.#url = url;
    this.#key = key?.trim();
  }

  async encode(texts: readonly string[], { signal }: EncodeOptions): Promise<number[][]> {
    const over = new AbortController();
    const either = AbortSignal.any([over.signal, ...(signal ? [signal] : [])]);
    try {
      const answers = pLimit(CONCURRENT_REQUESTS).map(batchesOf(texts), (batch) => this.embed(batch, either));
      return (await answers).flat();
    } finally {
      over.abort();
    }
  }

  private async embed(texts: readonly string[], signal: AbortSignal): Promise<number[][]> {
    const { status, body } = await this.persistently(texts, signal);
    if (status === 200) return this.vectorsIn(body, texts.length);
    if (TOO_LARGE.includes(status) && texts.length > 1) {
      const half = Math.ceil(texts.length / 2);
      return [
        ...(await this.embed(texts.slice(0, half), signal)),
        ...(await this.embed(texts.slice(half), signal)),
      ];
    }
    // An answer to a wrong key tends to quote it.
    if (status === 401 || status === 403)
      throw this.failure(`refused the key, with status ${status}. Check LATENTQL_ENCODER_KEY`);
    const reason = reasonIn(body);
    const said = quote(this.#key ? reason.replaceAll(this.#key, '…') : reason);
    throw this.failure(
      status === 0 ? `cannot be reached: ${said}` : `answered with status ${status}: ${said}`,
    );
  }

  /** Tries again after a rate limit, a server's error or a lost connection. */
  private async persistently(texts: readonly string[], signal: AbortSignal): Promise<Answer> {
    for (let tries = 1; ; tries++) {
      const answer = await this.post(texts, signal);
      const passing = [0, 408, 429].includes(answer.status) || answer.status >= 500;
      const wait = askedWait(answer.retryAfter) ?? FIRST_WAIT_MS * 2 ** (tries - 1);
      if (!passing || tries === TRIES || wait > LONGEST_WAIT_MS) return answer;
      await sleep(wait, undefined, { signal });
    }
  }

  private async post(input: readonly string[], signal: AbortSignal): Promise<Answer> {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(new Error('it took too long')), TIMEOUT_MS);
    try {
      const response = await fetch(this.#url, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          ...(this.#key && { authorization: `Bearer ${this.#key}` }),
        },
        body: JSON.stringify({ model: this.name, input, encoding_format: 'float' }),
        // Texts go only where the operator said.
        redirect: 'manual',
        signal: AbortSignal.any([signal, late.signal]),
      });
      const { status, headers } = response;
      return { status, body: await response.text(), retryAfter: headers.get('retry-after') };
    } catch (error) {
      signal.throwIfAborted();
      return { status: 0, body: messageOf((error as Error).cause ?? error) };
    } finally {
      clearTimeout(timer);
    }
  }

  /** The answers may come in any order. Each names its text by an index. */
  private vectorsIn(body: string, count: number): number[][] {
    const { data: answer } = answerShape.safeParse(parsed(body));
    if (!answer) throw this.failure('gave an answer that is no list of embeddings. Check its address');
    const entries = answer.data.sort((a, b) => a.index - b.index);
    if (entries.length !== count || entries.some(({ index }, place) => index !== place))
      throw this.failure(`did not give one embedding for each of ${count} texts`);
    return entries.map(({ embedding }) => embedding);
  }

  private failure(what: string): LatentError {
    return new LatentError('ENCODER_FAILED', `The service behind the encoder ${quote(this.name)} ${what}.`);
  }
}

function* batchesOf(texts: readonly string[]): Generator<string[]> {
  let batch: string[] = [];
  let bytes = 0;
  for (const text of texts) {
    const size = Buffer.byteLength(text);
    if (batch.length === MOST_INPUTS || bytes + size > MOST_BYTES) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(text);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}

/** A Retry-After in milliseconds. It is given in seconds or as a date. */
function askedWait(header?: string | null): number | undefined {
  if (!header) return undefined;
  const wait = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : 1000 * Number(header);
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

function parsed(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/** The message of an error in the protocol's form, or else the body as it is. */
function reasonIn(body: string): string {
  return (
    z.object({ error: z.object({ message: z.string() }) }).safeParse(parsed(body)).data?.error.message ?? body
  );
}
