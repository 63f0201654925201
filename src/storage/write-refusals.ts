/** Why a write is refused, in words that name the way out. */
import { LatentError, quote } from '../errors.js';
import type { WriteMode } from './document-keys.js';

/** Rows whose guessed keys belong to documents with other text. */
export interface Clashes {
  count: number;
  readonly key: string;
  readonly file: string;
}

const choices: Record<WriteMode, string> = {
  add: 'to add them as new documents',
  update: 'to update the documents that have those keys',
  replace: 'to replace all that an earlier import of this file brought',
};

export function clashingKeys({ count, key, file }: Clashes, tried?: WriteMode): LatentError {
  const remedies = Object.entries(choices)
    .filter(([mode]) => mode !== tried)
    .map(([mode, purpose]) => `mode=${mode} (--mode ${mode}) ${purpose}`);
  return new LatentError(
    'ALREADY_EXISTS',
    `${file}: the import would replace the text of ${count} document(s), such as the one with the key ${quote(key)}, ` +
      `and the key column was only guessed. Nothing was imported. Choose ${remedies.join(', or ')}.`,
  );
}

export function duplicateKey(key: string, origin?: string): LatentError {
  if (!origin) {
    const message = `Two different documents have the key ${quote(key)}. Give each its own, or none.`;
    return new LatentError('BAD_INPUT', message);
  }
  const remedy =
    'Give each its own, or key documents by their content with keyColumn=none (--key-column none).';
  return new LatentError(
    'BAD_FILE',
    `${origin}: an earlier, different document also has the key ${quote(key)}. ${remedy}`,
  );
}

export const corpusDeleted = () =>
  new LatentError('NOT_FOUND', 'The corpus was deleted while it was being written to.');
