/** Finds Transformers.js, which runs local models. It is an optional peer, since it takes some 500 MB. */
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { LatentError } from '../errors.js';

const PACKAGE = '@huggingface/transformers';

export interface Tensor {
  readonly data: Float32Array;
  readonly dims: readonly number[];
}

export interface Tokenizer {
  readonly model_max_length: number;
  encode(text: string): number[];
}

export type Network = (inputs: Record<string, Tensor>) => Promise<Record<string, Tensor | undefined>>;

/** The part of the package that is used here. */
export interface Runtime {
  readonly env: { cacheDir: string; remoteHost: string; allowRemoteModels: boolean };
  readonly Tensor: new (type: 'int64', data: BigInt64Array, dims: number[]) => Tensor;
  readonly AutoTokenizer: { from_pretrained(model: string): Promise<Tokenizer> };
  readonly AutoModel: { from_pretrained(model: string, options: object): Promise<Network> };
}

/** Where downloaded models are kept, and where the runtime is looked for if it is not installed beside LatentQL. */
export const encoderFolder = (): string =>
  resolve(process.env.LATENTQL_ENCODER_DIR || join(homedir(), '.cache', 'latentql'));

const require = createRequire(import.meta.url);

export function findRuntime(): string {
  const folder = encoderFolder();
  try {
    return require.resolve(PACKAGE, { paths: [import.meta.dirname, folder] });
  } catch {
    throw new LatentError(
      'ENCODER_FAILED',
      `A local encoder needs a runtime, which is not installed. Add it with: ONNXRUNTIME_NODE_INSTALL=skip npm install --prefix "${folder}" ${PACKAGE}@4`,
    );
  }
}

export const loadRuntime = (): Runtime => require(findRuntime()) as Runtime;
