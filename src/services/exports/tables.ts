/** The tables that a model is exported as. Their columns are part of the API. */
import { Evaluation } from '../../entities/evaluation.js';
import type { Model } from '../../entities/model.js';
import type { TermOptions } from '../../analytics/term-ranking.js';
import { TopicAnalytics } from '../../analytics/topic-analytics.js';
import { contentOf } from '../../ingest/document.js';
import type { TopicModel } from '../../model/topic-model.js';
import type { Database } from '../../storage/database.js';
import { documentPages, type Snapshot } from '../../storage/document-reader.js';
import type { Listing } from '../../storage/paging.js';
import { sql, type Connection } from '../../storage/sql.js';
import { float32, type Table } from './table.js';

/** A page of about this many cells is written in a few milliseconds. */
const PAGE_CELLS = 8192;

export function topicsTable({ labels }: Model, fitted: TopicModel, options: TermOptions): Table {
  async function* pages() {
    const analytics = await TopicAnalytics.of(fitted);
    for (const { index, automaticLabel, strength } of fitted.topics) {
      const label = labels[index] ?? automaticLabel;
      const terms = await analytics.terms(index, options);
      yield terms.map(({ term, weight, score }, i) => [
        index,
        label,
        strength,
        i + 1,
        term,
        float32(weight),
        score,
      ]);
    }
  }
  return { columns: ['topic', 'label', 'strength', 'rank', 'term', 'weight', 'score'], pages: pages() };
}

/** The documents are folded in afresh, since with many topics the index keeps only the heaviest of each. */
export function mixturesTable(connection: Connection, snapshot: Snapshot, fitted: TopicModel): Table {
  type Row = { key: string; title: string | null; text: string };
  const length = fitted.topicCount;
  async function* pages() {
    const step = Math.ceil(PAGE_CELLS / length);
    for await (const page of documentPages<Row>(connection, snapshot, sql`key, title, text`)) {
      const mixtures = await fitted.transform(page.map(contentOf), { threads: 1 });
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
