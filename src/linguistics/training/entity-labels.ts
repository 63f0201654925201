/** How a label for each token marks the entities of a sentence. */
import { z } from 'zod';
import type { Mention } from '../words.js';
import { hasLabelPerToken, label, tokens } from './data.js';
import { expect } from './hmm.js';
import type { Scores, TrainingContext } from './kind.js';

export const ENTITY_LABEL = /^(O|[BIMES]-.+)$/;

export const entityExample = z
  .object({ tokens, labels: z.array(label.regex(ENTITY_LABEL, 'expected O, or B- or I- and a type')) })
  .refine(...hasLabelPerToken);

const usualTypes = new Map([
  ['PER', 'PERSON'],
  ['LOC', 'PLACE'],
  ['GPE', 'PLACE'],
  ['ORG', 'ORGANIZATION'],
]);

/** The built-in name of a type, if it has one. */
export const usualType = (type: string) => usualTypes.get(type) ?? type;

/** The entities that labels mark, in IOB1, IOB2, BIOES or BMES. */
export function mentionsOf(labels: readonly string[]): Mention[] {
  const mentions: { from: number; to: number; type: string }[] = [];
  labels.forEach((label, i) => {
    if (label === 'O') return;
    const last = mentions.at(-1);
    const type = label.slice(2);
    if (/^[IME]/.test(label) && last?.to === i && last.type === type && !/^[ES]/.test(labels[i - 1]))
      last.to++;
    else mentions.push({ from: i, to: i + 1, type });
  });
  return mentions;
}

/** Labels that mark the ends of entities too, so that the classifier learns what ends one. */
export function toBioes(labels: readonly string[]): string[] {
  const marks = labels.map(() => 'O');
  for (const { from, to, type } of mentionsOf(labels)) {
    marks.fill(`I-${type}`, from, to)[from] = `B-${type}`;
    marks[to - 1] = `${to - from > 1 ? 'E' : 'S'}-${type}`;
  }
  return marks;
}

export const canFollow = (last: string, next: string) =>
  /^[BI]/.test(last) ? /^[IE]/.test(next) && next.slice(2) === last.slice(2) : !/^[IE]/.test(next);

/** Label probabilities given that the whole sequence is well formed: forward-backward over the allowed transitions. */
export function wellFormed(labels: readonly string[]): (shares: Float64Array[]) => Float64Array[] {
  const chain = {
    start: Float64Array.from(labels, (next) => Number(canFollow('O', next))),
    transitions: Float64Array.from(
      labels.flatMap((last) => [...labels, 'O'].map((next) => Number(canFollow(last, next)))),
    ),
  };
  return (shares) => expect(chain, shares).posteriors;
}

/** The entities of one example, each as a string that is the same only for the same span and type. */
interface EntityKeys {
  readonly found: readonly string[];
  readonly wanted: readonly string[];
}

export async function entityScores<Example>(
  examples: readonly Example[],
  context: TrainingContext,
  answer: (example: Example) => EntityKeys | Promise<EntityKeys>,
): Promise<Scores> {
  const counts = { right: 0, found: 0, wanted: 0 };
  for (const [i, example] of examples.entries()) {
    const { found, wanted } = await answer(example);
    counts.right += found.filter((key) => wanted.includes(key)).length;
    counts.found += found.length;
    counts.wanted += wanted.length;
    await context.step(i / examples.length);
  }
  const { right, found, wanted } = counts;
  return {
    PRECISION: right / (found || 1),
    RECALL: right / (wanted || 1),
    F1: (2 * right) / (found + wanted || 1),
  };
}
