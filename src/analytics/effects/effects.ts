/** How the share of each topic changes with a field of the documents, with other fields held equal. */
import { z } from 'zod';
import { LatentError, quote } from '../../errors.js';
import { parseOptions } from '../../options.js';
import { adjustedForMany } from '../uncertainty.js';
import type { Inference, Responses } from './regression.js';
import { distinctValues, isMissing, parseTerm, variableOf, type Variable } from './variables.js';

const term = z.string('expected the name of a field').min(1);

export const effectOptions = z.strictObject({
  of: term.describe(
    'A metadata field, `tag` or `date`. Text is a category, a number gives a slope, and a date a slope per year. ' +
      '`smooth(date)` asks for a curve, and `category(rating)` takes numbers as levels.',
  ),
  controls: z.array(term).max(20).default([]).describe('Fields to hold equal, written like `of`.'),
  clusterBy: term
    .optional()
    .describe('A field within whose values documents are not independent, such as the author.'),
  reference: z
    .string()
    .optional()
    .describe('The level that the others are compared with. By default, the commonest.'),
});

export type EffectOptions = z.input<typeof effectOptions>;

export interface Effect extends Inference {
  readonly topic: number;
  /** The value that is compared with the reference, or null for a slope. */
  readonly level: string | null;
  /** Null for a slope, and where a level is compared with its absence. */
  readonly reference: string | null;
  readonly adjustedPValue: number | null;
  /** The documents that count, and those that were left out for a missing value. */
  readonly documentCount: number;
  readonly missingCount: number;
  readonly clusterCount: number | null;
}

export const isClear = ({ adjustedPValue }: Effect): boolean =>
  adjustedPValue !== null && adjustedPValue < 0.05;

/** A field's value for each row. */
export type FieldReader = (field: string) => Promise<ArrayLike<unknown>>;

/** The effects in order of topic, then level. `rows` are the documents to use, and `shares` are by row. */
export async function findEffects(
  rows: readonly number[],
  shares: Responses,
  read: FieldReader,
  options: EffectOptions,
): Promise<Effect[]> {
  const { of, controls, clusterBy, reference } = parseOptions(effectOptions, options, 'effects');
  const terms = [of, ...controls].map(parseTerm);
  const fields = [...terms.map(({ field }) => field), ...(clusterBy === undefined ? [] : [clusterBy])];
  const columns: ArrayLike<unknown>[] = [];
  let complete = rows;
  for (const field of fields) {
    const column = await read(field);
    columns.push(column);
    complete = complete.filter((row) => !isMissing(column[row]));
  }
  if (complete.length === 0)
    throw new LatentError(
      'EMPTY_CORPUS',
      `None of the ${rows.length} documents with topics has a value of ${fields.map(quote).join(' and ')}.`,
    );

  const valuesOf = (place: number) => complete.map((row) => columns[place][row]);
  const variables: Variable[] = [];
  for (const [place, term] of terms.entries())
    variables.push(await variableOf(term, valuesOf(place), place === 0 ? reference : undefined));
  const clusters = clusterBy === undefined ? undefined : await distinctValues(valuesOf(terms.length));

  // They load ml-matrix, which most programs never need.
  const { designOf } = await import('./design.js');
  const { estimatorsOf } = await import('./estimators.js');
  const { regress } = await import('./regression.js');
  const design = await designOf(variables, clusters?.codes);
  const estimators = await estimatorsOf(design);
  if (!estimators.some(({ testable }) => testable)) {
    const unit = clusters ? `value of ${quote(clusterBy)}` : 'document';
    throw new LatentError(
      'NOT_APPLICABLE',
      `Each comparison of ${quote(of)} hangs on a single ${unit}, so its uncertainty is unknown. Use ${clusters ? 'smaller clusters' : 'more documents'} or fewer controls.`,
    );
  }
  const found = await regress(design, estimators, {
    topics: shares.topics,
    of: (document) => shares.of(complete[document]),
  });
  const counts = {
    documentCount: complete.length,
    missingCount: rows.length - complete.length,
    clusterCount: clusters?.values.length ?? null,
  };
  const effects = found[0].flatMap((_, topic) =>
    variables[0].contrasts.map(({ level, reference }, place) => ({
      topic,
      level,
      reference,
      ...found[place][topic],
      ...counts,
    })),
  );
  const adjusted = adjustedForMany(effects.map(({ pValue }) => pValue));
  return effects.map((effect, i) => ({ ...effect, adjustedPValue: adjusted[i] }));
}
