/** Measures a tagger against the tags that people gave, beside the methods that it should beat. */
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { fieldIn } from '../analytics/collection.js';
import { nameOfValue } from '../analytics/groups.js';
import type { Pages } from '../analytics/tables/documents.js';
import { LatentError, quote } from '../errors.js';
import { foldTag } from '../fold-tag.js';
import { seededRandom } from '../math/random.js';
import { parseOptions } from '../options.js';
import type { TaggedDocument } from '../tagging/documents.js';
import { tagMethod } from '../tagging/options.js';
import type { Tagger } from '../tagging/tagger.js';
import { heldOutBelow } from './held-out.js';
import type { EvaluationScore } from './metrics.js';
import { scoresAt } from './ranking-metrics.js';

export const taggerScoring = z.strictObject({
  cutoffs: z
    .array(z.int().min(1).max(50))
    .min(1)
    .max(20)
    .default([1, 3, 5])
    .describe('Each k at which precision, recall, F1 and NDCG are taken.'),
  groupBy: z
    .string()
    .min(1)
    .optional()
    .describe('Also give the scores for each value of this metadata field.'),
  methods: z
    .array(tagMethod)
    .min(1)
    .default(tagMethod.options)
    .describe('The methods to measure. By default, all.'),
  keepCopies: z
    .boolean()
    .default(false)
    .describe('Also score the test documents that are copies of ones that the tagger has learned from.'),
});

export type TaggerScoring = z.input<typeof taggerScoring>;

export interface JudgedDocument extends TaggedDocument {
  readonly metadata?: Readonly<Record<string, unknown>> | null;
}

const MAX_GROUPS = 200;

/**
 * Scores the suggestions for `documents`. Those without tags are skipped, and so are those that the tagger has seen.
 * The metric "DOCUMENTS" counts the others, and "COPIES" any that it has seen.
 */
export async function scoreTagger(
  tagger: Tagger,
  documents: readonly JudgedDocument[] | AsyncIterable<readonly JudgedDocument[]>,
  options: TaggerScoring = {},
  signal?: AbortSignal,
): Promise<EvaluationScore[]> {
  const { groupBy, keepCopies, cutoffs, ...settings } = parseOptions(taggerScoring, options, 'options');
  const scoring = scoresAt(cutoffs, ['precision', 'recall', 'f1', 'ndcg']);
  const measure = (answer: readonly { tag: string }[], tags: readonly string[]) =>
    scoring.of(
      answer.map(({ tag }) => foldTag(tag)),
      new Map(tags.map((tag) => [foldTag(tag), 1])),
    );
  const methods = [...new Set(settings.methods)];
  const names = methods.flatMap((method) => scoring.names.map((metric) => ({ method, metric })));
  const groups = new Map<string | undefined, { count: number; sums: Float64Array }>();
  const record = (group: string | undefined, values: number[]) => {
    if (!groups.has(group)) groups.set(group, { count: 0, sums: new Float64Array(names.length) });
    const totals = groups.get(group)!;
    totals.count++;
    values.forEach((value, i) => (totals.sums[i] += value));
  };

  let copies = 0;
  for await (const page of Symbol.asyncIterator in documents ? documents : [documents]) {
    const judged = page.filter(({ tags }) => tags?.length);
    const seen = await tagger.hasSeen(judged, signal);
    copies += seen.filter(Boolean).length;
    const tagged = judged.filter((_, i) => keepCopies || !seen[i]);
    const values = tagged.map((): number[] => []);
    for (const method of methods) {
      const answers = await tagger.suggestAll(tagged, { method, first: Math.max(...cutoffs) }, signal);
      answers.forEach((answer, i) => values[i].push(...measure(answer, tagged[i].tags!)));
    }
    tagged.forEach((document, i) => {
      for (const group of [undefined, ...groupsOf(document, groupBy)]) record(group, values[i]);
    });
    if (groups.size > MAX_GROUPS + 1)
      throw new LatentError(
        'LIMIT_EXCEEDED',
        `groupBy is ${quote(groupBy)}, which has over ${MAX_GROUPS} values. Choose a coarser field.`,
      );
  }
  if (groups.size === 0 && copies > 0)
    throw new LatentError(
      'BAD_INPUT',
      `All ${copies} test documents are copies of ones that the tagger has learned from, so their scores would mislead. Test on others, or set keepCopies.`,
    );
  if (groups.size === 0)
    throw new LatentError('NO_TAGS', 'No test document has a tag. Give some of them tags to compare with.');
  if (groupBy && groups.size === 1)
    throw new LatentError(
      'BAD_INPUT',
      `groupBy is ${quote(groupBy)}, but no test document has such metadata.`,
    );

  const scores = [undefined, ...[...groups.keys()].slice(1).sort()].flatMap((group) => {
    const { count, sums } = groups.get(group)!;
    const means = names.map((name, i) => ({ ...name, group, value: sums[i] / count }));
    return [{ metric: 'DOCUMENTS', group, value: count }, ...means];
  });
  if (copies === 0) return scores;
  const effect = keepCopies ? 'They make these scores too high.' : 'They were left out.';
  const note = `Of the test documents, ${copies} were copies of ones that the tagger has learned from. ${effect}`;
  return [...scores, { metric: 'COPIES', value: copies }].map((score) => ({ ...score, note }));
}

/** A document whose field holds a list is in the group of each item. */
function groupsOf({ metadata }: JudgedDocument, field: string | undefined): Set<string> {
  return new Set(field ? [fieldIn(metadata, field) ?? []].flat().map(nameOfValue) : []);
}

/** Chooses `share` of the tagged documents to hold out, but at most `most`, and returns the test for them. */
export async function holdOut(
  documents: Pages<TaggedDocument>,
  { share, most, seed }: { share: number; most: number; seed: number },
): Promise<(document: TaggedDocument) => boolean> {
  const lot = ({ title, text }: TaggedDocument) =>
    seededRandom(crc32(text, crc32(`${seed} ${title ?? ''}`)))();
  const lots = new Set<number>();
  for await (const page of documents)
    for (const document of page) if (document.tags?.length) lots.add(lot(document));
  if (lots.size < 2) {
    const remedy = 'Tag more, or name a corpus to test on.';
    throw new LatentError(
      'NO_TAGS',
      `Holding some out takes two distinct tagged documents, and there are ${lots.size}. ${remedy}`,
    );
  }
  const bar = heldOutBelow(lots, share, most);
  return (document) => lot(document) < bar;
}
