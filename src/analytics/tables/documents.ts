/** The tidy table: a row for each document, with what it came with and what the model makes of it. */
import type { TopicModel } from '../../model/topic-model.js';
import { pacer } from '../../pacer.js';
import { fieldIn, type SourceDocument } from '../collection.js';
import { nameOfValue } from '../groups.js';
import { indexOfLargest, Shares } from '../shares.js';
import { float32, PAGE_CELLS, type Cell, type ColumnType, type TidyTable } from './table.js';

export type Pages<Row> = AsyncIterable<readonly Row[]> | Iterable<readonly Row[]>;

export type MixedDocument = Partial<SourceDocument> & { readonly vector: Float32Array };

export interface TableSource {
  /** The documents' metadata alone, from which the columns are learned. */
  readonly metadata: Pages<Pick<SourceDocument, 'metadata'>>;
  readonly documents: Pages<MixedDocument>;
}

/** The documents with their mixtures. */
export async function* foldedIn(
  model: TopicModel,
  documents: Pages<SourceDocument>,
): AsyncGenerator<MixedDocument[]> {
  for await (const page of documents) {
    const mixtures = await model.transform(page, { threads: 1 });
    yield page.map((document, i) => ({ ...document, vector: mixtures[i].vector }));
  }
}

/** A row of so many `cells` for each document, in pages that are quick to write. */
export async function* documentRows(
  documents: Pages<MixedDocument>,
  cells: number,
  rowOf: (document: MixedDocument) => Cell[],
) {
  const step = Math.ceil(PAGE_CELLS / cells);
  for await (const page of documents)
    for (let from = 0; from < page.length; from += step) yield page.slice(from, from + step).map(rowOf);
}

/** With `text`, it has a column with each document's text. */
export async function documentsTable(
  model: TopicModel,
  source: TableSource,
  text: boolean,
): Promise<TidyTable> {
  const { rows, fields } = await survey(source.metadata);
  const shares = await Shares.of(model);
  const names = model.topics.map(({ label }) => label);
  const own: [string, ColumnType][] = [
    ['key', 'text'],
    ['title', 'text'],
    ['date', 'date'],
    ['tags', 'list'],
  ];
  if (text) own.push(['text', 'text']);
  const leading: [string, ColumnType][] = [
    ['leading_topic', 'integer'],
    ['leading_label', 'text'],
    ['leading_share', 'float'],
  ];
  const distinct = distinctNames([...own, ...leading].map(([name]) => name));
  const columns = [
    ...own,
    ...[...fields].map(([name, type]) => [distinct(name), type] as const),
    ...leading,
    ...names.map((name) => [distinct(name), 'float'] as const),
  ].map(([name, type]) => ({ name, type }));

  const scratch = new Float32Array(model.topicCount);
  const rowOf = (document: MixedDocument): Cell[] => {
    const { key, title, date, tags = [], metadata, vector } = document;
    const values = [...fields].map(([name, type]) => {
      const value = fieldIn(metadata, name) ?? null;
      return value !== null && type === 'text' ? nameOfValue(value) : (value as Cell);
    });
    const given = [
      key,
      title,
      date === null || date === undefined ? null : new Date(date),
      tags,
      ...(text ? [document.text] : []),
      ...values,
    ];
    if (!shares.ofDocument(vector, scratch))
      return [...given, ...new Array<Cell>(columns.length - given.length).fill(null)];
    const topic = indexOfLargest(scratch);
    return [...given, topic, names[topic], float32(scratch[topic]), ...Array.from(vector, float32)];
  };
  return { columns, rows, pages: documentRows(source.documents, columns.length, rowOf) };
}

/** Counts the documents, and finds each field's type. One that is not all numbers or all booleans is text. */
async function survey(pages: TableSource['metadata']) {
  const fields = new Map<string, ColumnType>();
  const pace = pacer();
  let rows = 0;
  for await (const page of pages) {
    rows += page.length;
    for (const [name, value] of page.flatMap(({ metadata }) => Object.entries(metadata ?? {}))) {
      if (value === null || value === undefined) continue;
      const type = typeof value === 'number' ? 'number' : typeof value === 'boolean' ? 'boolean' : 'text';
      fields.set(name, (fields.get(name) ?? type) === type ? type : 'text');
    }
    await pace();
  }
  return { rows, fields: new Map([...fields].sort(([a], [b]) => (a < b ? -1 : 1))) };
}

/** Returns a function that numbers a name which is taken, as in "key (2)". Some readers ignore letter case. */
function distinctNames(reserved: readonly string[]): (name: string) => string {
  const taken = new Set(reserved);
  return (name) => {
    let free = name;
    for (let number = 2; taken.has(free.toLowerCase()); number++) free = `${name} (${number})`;
    taken.add(free.toLowerCase());
    return free;
  };
}
