/** The tables that a model is exported as. Their columns are part of the API. */
import { Evaluation } from '../../entities/evaluation.js';
import type { Model } from '../../entities/model.js';
import type { TermOptions } from '../../analytics/term-ranking.js';
import type { SourceDocument } from '../../analytics/collection.js';
import type { Prevalence } from '../../analytics/prevalence.js';
import { documentsTable } from '../../analytics/tables/documents.js';
import { float32, PAGE_CELLS, type Table, type TidyTable } from '../../analytics/tables/table.js';
import type { TopicAnalytics } from '../../analytics/topic-analytics.js';
import type { TopicModel } from '../../model/topic-model.js';
import type { Database } from '../../storage/database.js';
import { documentPages } from '../../storage/document-reader.js';
import type { Snapshot } from '../../storage/snapshot.js';
import type { Listing } from '../../storage/paging.js';
import { sql, type Connection } from '../../storage/sql.js';
import { modelPages } from '../encoders/stored-vectors.js';

export function topicsTable(
  { labels }: Model,
  analytics: TopicAnalytics,
  { shares, leading }: Pick<Prevalence, 'shares' | 'leading'>,
  options: TermOptions,
): Table {
  async function* pages() {
    for (const { index, automaticLabel, strength } of analytics.model.topics) {
      const topic = [index, labels[index] ?? automaticLabel, strength];
      const sizes = [shares[index], analytics.shares.topics[index], leading[index]];
      const terms = await analytics.terms(index, options);
      yield terms.map(({ term, weight, score }, i) => [
        ...topic,
        i + 1,
        term,
        float32(weight),
        score,
        ...sizes,
      ]);
    }
  }
  const sizes = ['documentShare', 'wordShare', 'leadingDocumentCount'];
  return {
    columns: ['topic', 'label', 'strength', 'rank', 'term', 'weight', 'score', ...sizes],
    pages: pages(),
  };
}

export function tidyTable(
  connection: Connection,
  snapshot: Snapshot,
  fitted: TopicModel,
  options: Parameters<typeof documentsTable>[2],
): Promise<TidyTable> {
  const metadata = documentPages<Pick<SourceDocument, 'metadata'>>(connection, snapshot, sql`metadata`);
  const documents = () =>
    modelPages<SourceDocument>({ connection }, snapshot, fitted, undefined, [sql`key, date, tags, metadata`]);
  return documentsTable(fitted, { metadata, documents }, options);
}

/** The documents are folded in afresh, since with many topics the index keeps only the heaviest of each. */
export function mixturesTable(connection: Connection, snapshot: Snapshot, fitted: TopicModel): Table {
  const length = fitted.topicCount;
  async function* pages() {
    const step = Math.ceil(PAGE_CELLS / length);
    for await (const page of modelPages<SourceDocument>({ connection }, snapshot, fitted, undefined, [
      sql`key`,
    ])) {
      const mixtures = await fitted.transform(page, { threads: 1 });
      for (let from = 0; from < page.length; from += step) {
        const rows = page.slice(from, from + step);
        yield rows.map(({ key, title }, i) => [key, title, Array.from(mixtures[from + i].vector, float32)]);
      }
    }
  }
  return { columns: ['key', 'title', { name: 'vector', prefix: 'topic_', length }], pages: pages() };
}

export function vocabularyTable({ data }: TopicModel): Table {
  const { words, terms, frequencies, documentFrequencies } = data.vocabulary;
  const columns = ['term', 'stem', 'frequency', 'documentFrequency'];
  function* pages() {
    const step = PAGE_CELLS / columns.length;
    for (let from = 0; from < words.length; from += step) {
      yield words
        .slice(from, from + step)
        .map((word, i) => [word, terms[from + i], frequencies[from + i], documentFrequencies[from + i]]);
    }
  }
  return { columns, pages: pages() };
}

export async function scoresTable(database: Database, { where }: Listing<Evaluation>): Promise<Table> {
  const evaluations = await database.select(
    Evaluation,
    sql`SELECT * FROM jobs WHERE ${where} ORDER BY sequence`,
  );
  const pages = evaluations.map(({ id, evaluator, result }) =>
    (result?.scores ?? []).map((s) => [id, evaluator, s.metric, s.topic, s.method, s.group, s.value, s.note]),
  );
  return { columns: ['evaluation', 'kind', 'metric', 'topic', 'method', 'group', 'value', 'note'], pages };
}
