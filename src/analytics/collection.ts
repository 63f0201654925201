import { LatentError, quote } from '../errors.js';
import { denseMatrix, type DenseMatrix } from '../math/matrix.js';
import { permutation, seededRandom } from '../math/random.js';
import { inRowBlocks } from '../math/row-blocks.js';
import type { TopicModel } from '../model/topic-model.js';
import type { Metadata } from '../plugins/contract.js';
import type { Answers } from './answers.js';
import type { Time } from './groups.js';
import type { MixtureRows } from '../vectors/mixture-index.js';
import type { Shares } from './shares.js';

export interface SourceDocument {
  readonly key?: string;
  readonly title?: string | null;
  readonly text: string;
  readonly tags?: readonly string[];
  readonly date?: Time;
  readonly metadata?: Metadata | null;
}

/** A text, or a document with the fields that effects, groups and exports may name. */
export type AnalyzedDocument = string | SourceDocument;

export const asDocument = (document: AnalyzedDocument): SourceDocument =>
  typeof document === 'string' ? { text: document } : document;

/** Where analytics read what mixtures do not tell: a list in memory, or a database. All lists are by row. */
export interface RowSource {
  /** These rows' documents, in the order given. Only what a model reads of them, and their keys, is needed. */
  documents(rows: readonly number[]): Promise<SourceDocument[]>;
  /** The length of each text, in any unit. */
  lengths(): Promise<ArrayLike<number>>;
  tags(): Promise<readonly unknown[]>;
  dates(): Promise<readonly Time[]>;
  metadata(field: string): Promise<readonly unknown[]>;
  fieldNames(): Promise<string[]>;
}

export type RowFilter = (row: number) => boolean;

/** A field's value. What every object inherits, such as `constructor`, is no field. */
export const fieldIn = (metadata: Metadata | null | undefined, field: string): unknown =>
  metadata && Object.hasOwn(metadata, field) ? metadata[field] : undefined;

export function listSource(documents: readonly SourceDocument[]): RowSource {
  return {
    documents: async (rows) => rows.map((row) => documents[row]),
    lengths: async () => documents.map(({ title, text }) => Buffer.byteLength((title ?? '') + text)),
    tags: async () => documents.map(({ tags }) => tags),
    dates: async () => documents.map(({ date }) => date),
    metadata: async (field) => documents.map(({ metadata }) => fieldIn(metadata, field)),
    fieldNames: async () =>
      [...new Set(documents.flatMap(({ metadata }) => Object.keys(metadata ?? {})))].sort(),
  };
}

/** Some documents under one model. A document is known by its row of `mixtures`. */
export class Collection {
  private readonly scratch: Float32Array;

  constructor(
    readonly model: TopicModel,
    readonly shares: Shares,
    readonly mixtures: MixtureRows,
    readonly source: RowSource,
    readonly answers: Answers,
  ) {
    this.scratch = new Float32Array(model.topicCount);
  }

  /** A document's share of each topic, or nothing if it has no topics. The next call overwrites the result. */
  sharesOf(row: number): Float32Array | undefined {
    return this.shares.ofDocument(this.mixtures.row(row), this.scratch) ? this.scratch : undefined;
  }

  /** Visits those of `rows` that have topics, and lets other requests be answered meanwhile. */
  forEach(
    rows: ArrayLike<number>,
    visit: (row: number, shares: Float32Array) => void,
    accept?: RowFilter,
  ): Promise<void> {
    return inRowBlocks({ rows: rows.length, columns: Math.max(128, this.model.topicCount) }, (from, to) => {
      for (let i = from; i < to; i++) {
        const shares = accept?.(rows[i]) === false ? undefined : this.sharesOf(rows[i]);
        if (shares) visit(rows[i], shares);
      }
    });
  }

  /** Visits a fixed random sample of up to `count` documents that have topics. */
  async sample(
    count: number,
    visit: (row: number, shares: Float32Array) => void,
    accept?: RowFilter,
  ): Promise<void> {
    const take = (row: number, shares: Float32Array) => {
      visit(row, shares);
      count--;
    };
    const shuffled = await this.answers.kept('shuffled', async () =>
      permutation(this.mixtures.rows, seededRandom(1)),
    );
    await this.forEach(shuffled, take, (row) => count > 0 && accept?.(row) !== false);
  }

  /** A vector for each document of such a sample. */
  async sampleMatrix(
    count: number,
    vectorOf: (row: number, shares: Float32Array) => Float32Array,
  ): Promise<DenseMatrix> {
    const { columns, values } = denseMatrix(Math.min(count, this.mixtures.rows), this.mixtures.columns);
    let rows = 0;
    await this.sample(count, (row, shares) => values.set(vectorOf(row, shares), rows++ * columns));
    return { rows, columns, values: values.subarray(0, rows * columns) };
  }

  /** The values of a metadata field. Where the documents have none of that name, it may be `tag`, `date` or `year`. */
  async field(name: string): Promise<readonly unknown[]> {
    const { source } = this;
    const values = await source.metadata(name);
    if (values.some((value) => value !== null && value !== undefined)) return values;
    if (name === 'tag' || name === 'tags') return source.tags();
    if (name === 'date' || name === 'year') {
      const dates = (await source.dates()).map((time) =>
        time === null || time === undefined ? null : new Date(time),
      );
      return name === 'date' ? dates : dates.map((date) => date?.getUTCFullYear());
    }
    const known = new Set([...(await source.fieldNames()).slice(0, 50), 'tag', 'date', 'year']);
    throw new LatentError(
      'BAD_INPUT',
      `No document has the field ${quote(name)}. The fields are ${[...known].map(quote).join(', ')}.`,
    );
  }
}
