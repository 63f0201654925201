import { z } from 'zod';
import { readSentences } from '../sentences.js';
import { hasLabelPerToken, label, tokens } from './data.js';
import type { TrainingContext } from './kind.js';

export interface Sequence {
  readonly tokens: readonly string[];
  readonly labels?: readonly string[];
}

export function* sentenceTokens(text: string): Generator<string[]> {
  for (const { words } of readSentences(text)) yield words.map((word) => word.text);
}

/** Tokens with or without labels, or a text, which gives a sequence for each sentence. */
export const sequences = z
  .object({ tokens: tokens.optional(), labels: z.array(label).optional(), text: z.string().optional() })
  .refine(({ tokens, text }) => tokens ?? text?.trim(), 'expected tokens or a text')
  .refine(...hasLabelPerToken)
  .transform(({ tokens, labels, text }): Sequence[] =>
    tokens ? [{ tokens, labels }] : Array.from(sentenceTokens(text!), (tokens) => ({ tokens })),
  );

/** The end of each sentence is predicted like a token, and counts as one. */
export async function likelihoodOf(
  sentences: Iterable<readonly string[]>,
  logProbabilityOf: (tokens: readonly string[]) => number,
  context: TrainingContext,
): Promise<{ logProbability: number; perplexity: number | null }> {
  let logProbability = 0;
  let count = 0;
  for (const tokens of sentences) {
    logProbability += logProbabilityOf(tokens);
    count += tokens.length + 1;
    await context.step();
  }
  return { logProbability, perplexity: count > 0 ? Math.exp(-logProbability / count) : null };
}
