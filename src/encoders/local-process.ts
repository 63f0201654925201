/**
 * Runs a local model on one core. It is a process and not a thread, because a thread that is ended inside native code,
 * as a cancelled job's is, takes its whole process with it.
 */
import { messageOf } from '../errors.js';
import { encoderFolder, loadRuntime, type Network, type Tokenizer } from './runtime.js';

/** A model by its hub name, which may download it, or by its folder. */
export interface ModelFiles {
  readonly location: string;
  readonly precision: 'q8' | 'fp32';
}

export type Reply = { readonly vectors: Float32Array[] } | { readonly failure: string };

/** Sentence encoders are mostly trained on no more tokens than this, and attention costs their square. */
const WINDOW = 256;

const { location, precision } = JSON.parse(process.argv[2]) as ModelFiles;
const { env, Tensor, AutoModel, AutoTokenizer } = loadRuntime();
env.cacheDir = `${encoderFolder()}/models`;
env.remoteHost = process.env.HF_ENDPOINT || env.remoteHost;

async function load(): Promise<{ tokenizer: Tokenizer; network: Network }> {
  const options = { dtype: precision, session_options: { intraOpNumThreads: 1, interOpNumThreads: 1 } };
  return {
    tokenizer: await AutoTokenizer.from_pretrained(location),
    network: await AutoModel.from_pretrained(location, options),
  };
}

/** A text's tokens in windows of like size that the model can take, each between the model's special tokens. */
function windowsOf(text: string, tokenizer: Tokenizer): number[][] {
  const tokens = tokenizer.encode(text);
  const limit = Math.min(WINDOW, tokenizer.model_max_length);
  if (tokens.length <= limit) return [tokens];
  const special = tokenizer.encode('');
  const opening = special.filter((token, place) => tokens[place] === token);
  const closing = special.slice(opening.length);
  const body = tokens.slice(opening.length, tokens.length - closing.length);
  const count = Math.ceil(body.length / (limit - special.length));
  const start = (window: number) => Math.floor((window * body.length) / count);
  return Array.from({ length: count }, (_, window) => [
    ...opening,
    ...body.slice(start(window), start(window + 1)),
    ...closing,
  ]);
}

/** Each window runs alone. A quantised model scales by its whole batch, so a vector would depend on its neighbours. */
async function encode(text: string, tokenizer: Tokenizer, network: Network): Promise<Float32Array> {
  let total: Float32Array | undefined;
  for (const tokens of windowsOf(text, tokenizer)) {
    const shape = [1, tokens.length];
    const outputs = await network({
      input_ids: new Tensor('int64', BigInt64Array.from(tokens, BigInt), shape),
      attention_mask: new Tensor('int64', new BigInt64Array(tokens.length).fill(1n), shape),
    });
    // A model that does not pool its tokens itself gets their mean, but for a factor that the host removes.
    const output = outputs.sentence_embedding ?? outputs.last_hidden_state ?? outputs.token_embeddings;
    if (!output) throw new Error('it is not a model that embeds text');
    const { data, dims } = output;
    total ??= new Float32Array(dims.at(-1)!);
    for (let start = 0; start < data.length; start += total.length)
      for (let k = 0; k < total.length; k++) total[k] += data[start + k];
  }
  return total!;
}

let loading: ReturnType<typeof load> | undefined;

async function answer(texts: readonly string[]): Promise<Reply> {
  try {
    const { tokenizer, network } = await (loading ??= load());
    const vectors: Float32Array[] = [];
    for (const text of texts) vectors.push(await encode(text, tokenizer, network));
    return { vectors };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

// It ends with its parent, which may first want to finish its work: a terminal signals the whole group.
process.on('SIGINT', () => {}).on('disconnect', () => process.exit());
process.on('message', async (texts: string[]) => process.send!(await answer(texts), () => {}));
