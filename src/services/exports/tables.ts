/** The tables that a model is exported as. Their columns are part of the API. */
import { Evaluation } from '../../entities/evaluation.js';
import type { Model } from '../../entities/model.js';
import type { TermOptions } from '../../analytics/term-ranking.js';
import type { Prevalence } from '../../analytics/prevalence.js';
import { documentRows, type MixedDocument, type Pages } from '../../analytics/tables/documents.js';
import { float32, PAGE_CELLS, type Table } from '../../analytics/tables/table.js';
import type { TopicAnalytics } from '../../analytics/topic-analytics.js';
import type { TopicModel } from '../../model/topic-model.js';
import type { Database } from '../../storage/database.js';
import type { Listing } from '../../storage/paging.js';
import { sql } from '../../storage/sql.js';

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

export function mixturesTable(fitted: TopicModel, documents: Pages<MixedDocument>): Table {
  const length = fitted.topicCount;
  return {
    columns: ['key', 'title', { name: 'vector', prefix: 'topic_', length }],
    pages: documentRows(documents, length, ({ key, title, vector }) => [
      key,
      title,
      Array.from(vector, float32),
    ]),
  };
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
