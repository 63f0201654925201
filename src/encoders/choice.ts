/** Picks one of the encoders that an operator, or the library's caller, has opened. */
import { LatentError, quote } from '../errors.js';
import { broughtVectors, type Encoder, type EncoderIdentity } from './contract.js';

const find = (offered: readonly Encoder[], name: string): Encoder | undefined =>
  offered.find((encoder) => encoder.name === name) ?? broughtVectors(name);

function notOffered(offered: readonly Encoder[], name: string): LatentError {
  const others = offered.length > 0 ? `, only ${offered.map((encoder) => encoder.name).join(', ')}` : '';
  return new LatentError(
    'NOT_FOUND',
    `No encoder ${quote(name)} is loaded${others}. Start the server and its workers with --encoder, or pass it to the library among \`encoders\`.`,
  );
}

export function chooseEncoder(offered: readonly Encoder[], name: string): Encoder {
  const encoder = find(offered, name);
  if (encoder) return encoder;
  throw notOffered(offered, name);
}

/**
 * The encoder that a model has recorded. Where that is missing or of another revision, only encoding fails, so that the
 * model's topics and stored vectors can still be read.
 */
export function recordedEncoder(offered: readonly Encoder[], { name, revision }: EncoderIdentity): Encoder {
  const encoder = find(offered, name);
  if (encoder?.revision === revision) return encoder;
  const refusal = () =>
    encoder
      ? new LatentError(
          'UNSUPPORTED_VERSION',
          `This needs revision ${revision} of the encoder ${quote(name)}, and ${encoder.revision} is loaded. Load that revision, or fit again.`,
        )
      : notOffered(offered, name);
  return { name, revision, encode: () => Promise.reject(refusal()) };
}
