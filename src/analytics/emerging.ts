/**
 * Finds subjects in newer documents that a model's topics do not cover. Each newer document is set against the older
 * ones that the same topic leads, so more of a known subject is no news. Terms that are far commoner than that
 * predicts start a subject, which then gathers the documents that it explains better than their topics do.
 */
import { LatentError } from '../errors.js';
import { rowOf, rowVector, sum } from '../math/matrix.js';
import { sampleOf } from '../math/random.js';
import { topIndices } from '../math/ranking.js';
import { inRowBlocks, range } from '../math/row-blocks.js';
import type { ScoredTerm, TopicModel } from '../model/topic-model.js';
import type { RowSource } from './collection.js';
import type { ScoredRow } from './document-ranking.js';
import { withoutCopies } from './examples.js';
import { indexOfLargest, Shares } from './shares.js';
import { TermRates, type Bag } from './term-rates.js';

export interface EmergingTopic {
  /** How many of the newer documents are about it. Where they were sampled, it is an estimate. */
  readonly documentCount: number;
  /** Its terms, by how much of its difference from the older documents each accounts for. */
  readonly terms: ScoredTerm[];
  /** Its most typical documents, none a copy of another. */
  readonly examples: ScoredRow[];
}

/** Of more documents than this, on either side, a fixed random sample is read. */
const SAMPLE = 20_000;
/** Older documents beyond this many add little, unless the newer ones are more still. */
const ENOUGH_OLDER = 3000;
const KEPT_TERMS = 50;
const KEPT_EXAMPLES = 20;
const ROUNDS = 8;
const MAX_STARTS = 60;
/** A smaller subject is one story or one thread, as any stream of documents has. */
const LEAST_DOCUMENTS = 10;
const LEAST_SHARE = 0.02;
/** Where there are few newer documents a subject may be smaller than that, but it needs this many different texts. */
const FEWEST = 5;
/** A term starts a subject only if it is in this part of the documents that a subject needs. A rarer one names one thread. */
const LEAST_STARTERS = 0.75;
/** A term surges if its log likelihood ratio passes this, which is a p-value of about 0.01. */
const SURGE = 3;
/** The part of a document's terms that its subject is taken to supply. The rest are its older topic's. */
const SUBJECT_PART = 0.5;
/** A subject is new if surging terms account for this part of its difference from the older documents. */
const LEAST_NOVELTY = 0.5;
/** Nor is it new if its older documents number more than this part of its newer ones. */
const MOST_PRECEDENTS = 0.25;
/** A document must fit a subject better than all but `STRAYS` of this many older documents do. */
const WITNESSES = 500;
const STRAYS = 0.02;

/** The rows of `source` before `firstNew` are the documents that the model was fitted on. */
export async function findEmerging(
  model: TopicModel,
  source: RowSource,
  firstNew: number,
): Promise<EmergingTopic[]> {
  const lengths = await source.lengths();
  const rows = range(lengths.length).filter((row) => lengths[row] > 0);
  const older = rows.filter((row) => row < firstNew);
  const newer = rows.subarray(older.length);
  if (newer.length < FEWEST) return [];
  if (older.length === 0) {
    throw new LatentError(
      'NOT_APPLICABLE',
      'New subjects are found by comparison with the documents that were there at the fit, and none of those is here. Fit a new model, and compare the two.',
    );
  }
  const { words, olderBags, newerBags } = await readBags(model, source, older, newer);
  const rates = await TermRates.of(olderBags, words.length);
  const surges = await rates.surges(newerBags);
  // A new subject crowds into one topic, which weakens the evidence there. All documents as one group show it in full.
  const asOne = (bags: readonly Bag[]) => bags.map((bag) => ({ ...bag, topic: 0 }));
  const plainSurges = await (await TermRates.of(asOne(olderBags), words.length)).surges(asOne(newerBags));
  const least = Math.max(Math.min(LEAST_DOCUMENTS, newerBags.length / 4), LEAST_SHARE * newerBags.length);
  // A likelihood ratio is about the inverse of a p-value, and every term that occurs often enough is a test.
  // So chance takes about one term over this bar, and the subject that it starts then fails the other conditions.
  const bar = Math.log(rates.count(newerBags).counts.filter((count) => count >= FEWEST).length);
  const witnesses = olderBags.filter((_, i) => i % Math.ceil(olderBags.length / WITNESSES) === 0);
  const tried = new Set<number>();
  const found: EmergingTopic[] = [];
  let open = newerBags.filter(({ terms }) => terms.some((term) => surges[term] > SURGE));
  let starts = 0;
  const canStart = (term: number) => surges[term] > SURGE && plainSurges[term] > bar;
  for (const start of topIndices(surges, surges.length, canStart)) {
    const first = tried.has(start) ? [] : open.filter(({ terms }) => terms.includes(start));
    if (first.length < LEAST_STARTERS * least) continue;
    if (++starts > MAX_STARTS) break;
    const subject = await gather(first, open, { rates, witnesses, newerCount: newerBags.length });
    const profile = profileOf([...subject.keys()], rates);
    for (const { term } of profile.slice(0, 10)) tried.add(term);
    const surging = profile.filter(({ term }) => surges[term] > SURGE);
    const novelty = sum(surging.map(({ score }) => score)) / sum(profile.map(({ score }) => score));
    if (subject.size < least || !(novelty >= LEAST_NOVELTY)) continue;
    const ranked = Array.from(subject, ([{ row }, score]) => ({ row, score })).sort(
      (a, b) => b.score - a.score,
    );
    const precedents =
      (await precedentsOf(subject, profile[0].term, olderBags, rates)) * (older.length / olderBags.length);
    const documentCount = Math.round((subject.size * newer.length) / newerBags.length);
    if (precedents > MOST_PRECEDENTS * documentCount) continue;
    const examples = await withoutCopies(source, ranked, KEPT_EXAMPLES);
    if (examples.length < FEWEST) continue;
    found.push({
      documentCount,
      terms: profile.map(({ term, score }) => ({ term: words[term], score })),
      examples,
    });
    open = open.filter((bag) => !subject.has(bag));
  }
  return found.sort((a, b) => b.documentCount - a.documentCount);
}

/** Both sides are counted together and with no pruning, since a new subject's words are not in the vocabulary. */
async function readBags(model: TopicModel, source: RowSource, older: Int32Array, newer: Int32Array) {
  const draw = (rows: Int32Array, count: number) =>
    Array.from(sampleOf(rows.length, Math.min(SAMPLE, count), 1), (place) => rows[place]);
  const olderRows = draw(older, Math.max(ENOUGH_OLDER, newer.length));
  const rows = [...olderRows, ...draw(newer, newer.length)];
  const { counts, input } = await model.read(await source.documents(rows), { threads: 1 });
  const mixtures = await model.mixturesOf(input, { threads: 1 });
  const { matrix, words } = counts;
  const shares = await Shares.of(model);
  const own = new Float32Array(model.topicCount);
  const bags: Bag[] = [];
  await inRowBlocks({ rows: rows.length, columns: 128 + model.topicCount }, (from, to) => {
    for (let i = from; i < to; i++) {
      const topic = shares.ofDocument(rowOf(mixtures, i), own) ? indexOfLargest(own) : -1;
      bags.push({ row: rows[i], topic, terms: rowVector(matrix, i).indices });
    }
  });
  return { words, olderBags: bags.slice(0, olderRows.length), newerBags: bags.slice(olderRows.length) };
}

/** The documents of a subject, each with the mean over its terms of the log of how much likelier the subject makes them. */
type Subject = ReadonlyMap<Bag, number>;

/** Grows a subject from its first documents, by turns counting its terms and choosing its documents. */
async function gather(
  first: readonly Bag[],
  candidates: readonly Bag[],
  { rates, witnesses, newerCount }: { rates: TermRates; witnesses: readonly Bag[]; newerCount: number },
): Promise<Subject> {
  let subject: Subject = new Map(first.map((bag) => [bag, 0]));
  for (let round = 0, before = 0; round < ROUNDS && subject.size > 1 && subject.size !== before; round++) {
    before = subject.size;
    const scores = await scoresOf(candidates, subject, rates, false);
    const bar = (await scoresOf(witnesses, subject, rates, true))
      .sort()
      .at(-Math.ceil(STRAYS * witnesses.length))!;
    const priorOdds = Math.log(subject.size / newerCount);
    const scored = candidates.map((bag, i) => [bag, scores[i]] as const);
    subject = new Map(
      scored.filter(([{ terms }, score]) => score > bar && score * terms.length + priorOdds > 0),
    );
  }
  return subject;
}

/** About how many older documents a subject has: twice those with its leading `term` that score as high as its median document. */
async function precedentsOf(
  subject: Subject,
  term: number,
  older: readonly Bag[],
  rates: TermRates,
): Promise<number> {
  const holds = ({ terms }: Bag) => terms.includes(term);
  const own = Float64Array.from([...subject.keys()].filter(holds), (bag) => subject.get(bag)!).sort();
  const scores = await scoresOf(older.filter(holds), subject, rates, true);
  return (2 * scores.filter((score) => score >= own[own.length >> 1]).length * subject.size) / own.length;
}

/** The scores of documents for a subject. Each is judged without its own terms, or it would always explain itself. */
async function scoresOf(
  bags: readonly Bag[],
  subject: Subject,
  rates: TermRates,
  older: boolean,
): Promise<Float64Array> {
  const { counts, total } = rates.count([...subject.keys()]);
  const scores = new Float64Array(bags.length);
  await inRowBlocks({ rows: bags.length, columns: 1024 }, (from, to) => {
    for (let i = from; i < to; i++) {
      const { terms, topic } = bags[i];
      const own = Number(subject.has(bags[i]));
      for (const term of terms) {
        const others = counts[term] - own;
        const ratio =
          others > 0 ? others / (total - own * terms.length) / rates.of(term, topic, Number(older)) : 0;
        scores[i] += Math.log(1 - SUBJECT_PART + SUBJECT_PART * ratio) / terms.length;
      }
    }
  });
  return scores;
}

/** The terms that add most to the divergence of these documents from their topics' older ones. */
function profileOf(bags: readonly Bag[], rates: TermRates) {
  const { counts, total } = rates.count(bags);
  const expected = rates.expected(bags);
  const scores = expected.map((count, term) =>
    counts[term] > 1 ? (counts[term] / total) * Math.log(counts[term] / count) : 0,
  );
  return topIndices(scores, KEPT_TERMS, (term) => scores[term] > 0).map((term) => ({
    term,
    score: scores[term],
  }));
}
