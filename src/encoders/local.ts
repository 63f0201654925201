/** A model in ONNX form that runs on this machine. */
import { fork, type ChildProcess } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import pLimit from 'p-limit';
import { LatentError, messageOf, quote } from '../errors.js';
import { usableCores } from '../machine.js';
import type { EncodeOptions, EncoderIdentity, TextEncoder } from './contract.js';
import type { ModelFiles, Reply } from './local-process.js';
import { encoderName, isHubName } from './names.js';
import { encoderFolder, findRuntime } from './runtime.js';

export interface LocalSource extends EncoderIdentity, ModelFiles {}

/** The 8-bit weights are preferred: they are several times as fast, and topics and search are as good. */
const WEIGHTS = { q8: 'onnx/model_quantized.onnx', fp32: 'onnx/model.onnx' } as const;
const PRECISIONS = Object.keys(WEIGHTS) as ModelFiles['precision'][];
/** A process takes this many texts at a time, so that all finish together and a query never waits long. */
const BATCH = 16;
const IDLE_MS = 30_000;

/** Finds a model by its folder or its hub name, and downloads it if this is the first time. */
export async function findLocal(given: string): Promise<LocalSource> {
  const onHub = isHubName(given);
  const location = onHub ? join(encoderFolder(), 'models', given) : resolve(given);
  const stored = () => PRECISIONS.find((precision) => existsSync(join(location, WEIGHTS[precision])));
  if (onHub && !stored()) await download(given);
  const precision = stored();
  const required = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];
  if (!precision || !required.every((file) => existsSync(join(location, file))))
    throw new LatentError(
      'ENCODER_FAILED',
      `The encoder ${quote(given)} is no model: ${location} must hold ${required.join(', ')} and ${WEIGHTS.fp32}. A hub name reads OWNER/MODEL, and a service MODEL@URL.`,
    );
  findRuntime();
  const digest = createHash('sha256');
  for (const file of [WEIGHTS[precision], 'tokenizer.json'])
    for await (const chunk of createReadStream(join(location, file))) digest.update(chunk as Buffer);
  return { name: encoderName(given), revision: digest.digest('hex').slice(0, 16), location, precision };
}

async function download(name: string): Promise<void> {
  findRuntime();
  let failure: unknown;
  for (const precision of PRECISIONS) {
    const child = new ModelProcess({ location: name, precision });
    try {
      return void (await child.encode([]));
    } catch (error) {
      failure ??= error;
    } finally {
      child.close();
    }
  }
  throw new LatentError(
    'ENCODER_FAILED',
    `Cannot download the encoder ${quote(name)}. Check the name, the network, and that it has ONNX weights. The runtime says: ${messageOf(failure)}`,
  );
}

/** It starts processes as they are needed. The main thread keeps one for queries, and the others end when they are idle. */
export class LocalEncoder implements TextEncoder {
  readonly name: string;
  readonly revision: string;
  private readonly idle: { child: ModelProcess; timer?: NodeJS.Timeout }[] = [];
  private readonly cores = pLimit(usableCores());

  constructor(private readonly source: LocalSource) {
    this.name = source.name;
    this.revision = source.revision;
  }

  async encode(texts: readonly string[], { threads, signal }: EncodeOptions): Promise<Float32Array[]> {
    const batches = Array.from({ length: Math.ceil(texts.length / BATCH) }, (_, batch) =>
      texts.slice(batch * BATCH, (batch + 1) * BATCH),
    );
    const lanes = pLimit(threads);
    try {
      return (await lanes.map(batches, (batch) => this.cores(() => this.run(batch, signal)))).flat();
    } finally {
      lanes.clearQueue();
    }
  }

  private async run(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    signal?.throwIfAborted();
    const child = this.take();
    try {
      const vectors = await child.encode(texts);
      const stays = isMainThread && this.idle.length === 0;
      const timer = stays ? undefined : setTimeout(() => child.close(), IDLE_MS).unref();
      this.idle.push({ child, timer });
      return vectors;
    } catch (error) {
      child.close();
      throw new LatentError('ENCODER_FAILED', `The encoder ${quote(this.name)} failed: ${messageOf(error)}`);
    }
  }

  private take(): ModelProcess {
    const kept = this.idle.pop();
    if (!kept) return new ModelProcess(this.source);
    clearTimeout(kept.timer);
    return kept.child.alive ? kept.child : this.take();
  }
}

/** It keeps this process alive only while it owes an answer. */
class ModelProcess {
  private readonly child: ChildProcess;
  private readonly ended = new AbortController();

  constructor({ location, precision }: ModelFiles) {
    this.child = fork(
      new URL('./local-process.js', import.meta.url),
      [JSON.stringify({ location, precision })],
      {
        serialization: 'advanced',
        execArgv: [],
        stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      },
    );
    this.child.on('exit', () => this.ended.abort()).on('error', () => this.ended.abort());
    this.child.unref();
  }

  get alive(): boolean {
    return !this.ended.signal.aborted && !this.child.killed;
  }

  async encode(texts: string[]): Promise<Float32Array[]> {
    const { child, ended } = this;
    child.ref();
    child.channel?.ref();
    child.send(texts);
    const [reply] = (await once(child, 'message', { signal: ended.signal }).catch(() => [
      { failure: 'its process ended. It may need more memory.' },
    ])) as [Reply];
    child.unref();
    child.channel?.unref();
    if ('failure' in reply) throw new Error(reply.failure);
    return reply.vectors;
  }

  close(): void {
    this.child.kill();
  }
}
