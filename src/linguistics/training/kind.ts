import { z } from 'zod';
import { LatentError } from '../../errors.js';
import type { Skills } from '../reader.js';

export interface TrainingContext {
  /** To await between steps, with the share of the work that is done if it is known. Throws on cancellation. */
  step(progress?: number): Promise<void>;
}

/** Scores by the name of their metric. */
export type Scores = Record<string, number | null>;

/** One way to train an annotator. `State` is plain data, which is stored as an artifact. */
export interface AnnotatorKind<Options, Example, State> {
  readonly options: z.ZodType<Options>;
  readonly example: z.ZodType<Example>;
  train(examples: readonly Example[], options: Options, context: TrainingContext): Promise<State>;
  evaluate(state: State, examples: readonly Example[], context: TrainingContext): Promise<Scores>;
  skills(state: State): Skills;
  /** What it can answer. */
  labels(state: State): readonly string[];
}

/** Infers the types of a kind from its parts. */
export const annotatorKind = <Options, Example, State>(kind: AnnotatorKind<Options, Example, State>) => kind;

export const seed = z
  .int32()
  .default(1)
  .describe('Seeds the random numbers. The same seed gives the same annotator.');

export const epochs = (usual: number) =>
  z.int().min(1).max(200).default(usual).describe('Passes over the examples.');

export const MAX_LABELS = 256;

/** The distinct labels, in a fixed order. */
export function labelSet(labels: Iterable<string>): string[] {
  const distinct = [...new Set(labels)].sort();
  if (distinct.length <= MAX_LABELS) return distinct;
  throw new LatentError(
    'LIMIT_EXCEEDED',
    `The data has ${distinct.length} labels, and the limit is ${MAX_LABELS}. Check that the labels are in the right column, or merge rare ones.`,
  );
}

/** The share of right answers. `answer` gives, for one example, whether each of its answers was right. */
export async function accuracyOf<Example>(
  examples: readonly Example[],
  context: TrainingContext,
  answer: (example: Example) => boolean[] | Promise<boolean[]>,
): Promise<number | null> {
  let right = 0;
  let total = 0;
  for (const [i, example] of examples.entries()) {
    const answers = await answer(example);
    right += answers.filter(Boolean).length;
    total += answers.length;
    await context.step(i / examples.length);
  }
  return total > 0 ? right / total : null;
}
