/** From what an operator writes after --encoder to an encoder. */
import { LatentError } from '../errors.js';
import { broughtVectors, type TextEncoder } from './contract.js';
import { findLocal, LocalEncoder, type LocalSource } from './local.js';
import { parseService, ServiceEncoder, type ServiceSource } from './service.js';

/** An encoder that has been found, as plain data from which each thread makes its own. It holds no key. */
export type EncoderSource = LocalSource | ServiceSource;

const findEncoder = async (given: string): Promise<EncoderSource> => parseService(given) ?? findLocal(given);

/** Each is a hub name, a folder or MODEL@URL. Nothing but this starts a download. */
export async function findEncoders(given: readonly string[]): Promise<EncoderSource[]> {
  const sources: EncoderSource[] = [];
  for (const one of new Set(given)) if (!broughtVectors(one)) sources.push(await findEncoder(one));
  const origins = new Set(sources.flatMap((source) => ('url' in source ? new URL(source.url).origin : [])));
  if (origins.size > 1 && process.env.LATENTQL_ENCODER_KEY)
    throw new LatentError(
      'BAD_INPUT',
      `LATENTQL_ENCODER_KEY would go to ${[...origins].join(' and ')}. Name the encoders of one service only.`,
    );
  return sources;
}

export const encoderFrom = (source: EncoderSource, key = process.env.LATENTQL_ENCODER_KEY): TextEncoder =>
  'url' in source ? new ServiceEncoder(source, key) : new LocalEncoder(source);

/** Opens a local model by its hub name or folder, or a service as MODEL@URL. */
export async function openEncoder(given: string, { key }: { key?: string } = {}): Promise<TextEncoder> {
  return encoderFrom(await findEncoder(given), key);
}
