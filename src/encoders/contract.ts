export interface EncodeOptions {
  readonly signal?: AbortSignal;
  /** How many cores the call may use. The result must not depend on it. */
  readonly threads: number;
}

/** What tells one encoder's vectors from another's. */
export interface EncoderIdentity {
  /** What a fit calls it. */
  readonly name: string;
  /** It changes whenever the vectors would. */
  readonly revision: string;
}

/** Turns texts into vectors that lie close together if the texts mean much the same. */
export interface TextEncoder extends EncoderIdentity {
  /** A vector for each text, in order. A text is never blank, and is at most a passage. The host checks the answer. */
  encode(texts: readonly string[], options: EncodeOptions): Promise<readonly ArrayLike<number>[]>;
}

/** Vectors that come with the documents, in a field of their metadata. */
export interface BroughtVectors extends EncoderIdentity {
  readonly field: string;
}

export type Encoder = TextEncoder | BroughtVectors;

const BROUGHT = 'metadata:';

/** The encoder that a name such as "metadata:embedding" stands for. It loads and calls nothing, so anyone may name it. */
export const broughtVectors = (name: string): BroughtVectors | undefined =>
  name.startsWith(BROUGHT) ? { name, revision: 'brought', field: name.slice(BROUGHT.length) } : undefined;
