import { columnCounts, type SparseMatrix, type SparseRow } from '../math/matrix.js';
import { inRowBlocks, range } from '../math/row-blocks.js';
import { buildRows } from '../math/sparse-builder.js';
import { stackBytes } from '../vectors/meanings.js';
import type { ByteRows, SparseVector } from '../vectors/rows.js';
import { asStored } from '../vectors/table.js';
import { VectorIndex } from '../vectors/vector-index.js';
import { TagMeanings, type EncodedTags } from './meanings.js';
import type { QuestionReader, Reading, TermVector } from './readings.js';
import { nameTerms, TagNames, withOneSpelling } from './tag-names.js';
import { SparseSums } from './sparse-sums.js';

/** The tagged documents of a fit, one to a row. */
export interface ExampleTable {
  readonly keys: readonly string[];
  /** Documents × terms, weighted. */
  readonly vectors: SparseMatrix;
  /** Documents × topics, as `topicVectors` gives them. */
  readonly topics: SparseMatrix;
  /** Documents × tags. */
  readonly tags: SparseMatrix;
  readonly tagNames: readonly string[];
  readonly nameTerms: readonly (readonly string[])[];
  readonly encoded?: EncodedTags;
}

/** A document that came after the fit. */
export interface LateExample extends TermVector {
  readonly key: string;
  readonly tags: readonly string[];
  readonly topics: SparseRow;
  /** With an encoder, its vector as one row. */
  readonly meaning?: ByteRows;
}

/** What has changed since the fit, as plain data. */
export interface Feedback {
  readonly forgotten: readonly string[];
  readonly learned: readonly LateExample[];
}

/** An example that resembles a text. */
export interface SimilarExample {
  readonly row: number;
  readonly tags: readonly number[];
  readonly termCosine: number;
  readonly topicCosine: number;
  /** Whether it came after the fit, so that the linear scores have not seen it. */
  readonly late: boolean;
}

type ExampleFields = Readonly<Record<'terms' | 'topics', SparseMatrix>>;

/** The tagged documents as they are now: those of the fit, less those forgotten since, plus those learned. */
export class Examples {
  readonly tags: TagNames;
  /** How many documents have each tag. */
  readonly uses: number[];
  readonly meanings?: TagMeanings;
  private readonly rows = new Map<string, number>();
  private readonly gone = new Set<number>();
  private readonly late: { example: LateExample; tags: number[] }[] = [];
  /** The columns of terms that only late examples have. They follow those of the vocabulary. */
  private readonly lateColumns = new Map<string, number>();
  private readonly queryTerms = new SparseSums();
  private readonly queryTopics = new SparseSums();

  /** Its keys are rows: those of the fit, and then one for each late example. */
  private readonly index: VectorIndex<number, ExampleFields>;

  private constructor(
    private readonly table: ExampleTable,
    private readonly reader: QuestionReader,
    threads: number,
  ) {
    this.tags = new TagNames(reader.weightOf);
    this.uses = Array.from(columnCounts(table.tags));
    this.index = new VectorIndex<number, ExampleFields>({ terms: asStored, topics: asStored }, threads);
    this.meanings = table.encoded && new TagMeanings(table.encoded, (row) => this.tagsOf(row), threads);
  }

  static async open(stored: ExampleTable, reader: QuestionReader, threads = 1): Promise<Examples> {
    // A tagger of the first release has a tag for each spelling.
    const table = { ...stored, ...withOneSpelling(stored) };
    const { keys, vectors, topics, tagNames } = table;
    const examples = new Examples(table, reader, threads);
    await examples.index.apply([], { keys: range(keys.length), fields: { terms: vectors, topics } });
    await inRowBlocks({ rows: tagNames.length, columns: 128 }, (from, to) => {
      for (let tag = from; tag < to; tag++) examples.tags.add(tagNames[tag], table.nameTerms[tag]);
    });
    await inRowBlocks({ rows: keys.length, columns: 128 }, (from, to) => {
      for (let row = from; row < to; row++) examples.rows.set(keys[row], row);
    });
    if (table.encoded) await examples.addMeanings(range(keys.length), table.encoded.examples);
    return examples;
  }

  get size(): number {
    return this.rows.size;
  }

  get bytes(): number {
    return this.index.bytes + (this.meanings?.index.bytes ?? 0);
  }

  get feedback(): Feedback {
    const { keys } = this.table;
    return {
      forgotten: [...this.gone].filter((row) => row < keys.length).map((row) => keys[row]),
      learned: this.late.filter((_, i) => !this.gone.has(keys.length + i)).map(({ example }) => example),
    };
  }

  keyOf(row: number): string {
    const { keys } = this.table;
    return row < keys.length ? keys[row] : this.late[row - keys.length].example.key;
  }

  forget(key: string): void {
    const row = this.rows.get(key);
    if (row === undefined) return;
    this.rows.delete(key);
    this.gone.add(row);
    this.index.delete([row]);
    for (const tag of this.tagsOf(row)) this.uses[tag]--;
    if (!this.meanings) return;
    const { examples } = this.table.encoded!;
    this.meanings.index.delete([row]);
    if (row < examples.rows) this.meanings.count(row, examples, row, -1);
    else this.meanings.count(row, this.late[row - examples.rows].example.meaning!, 0, -1);
  }

  /** Adds examples, each in place of any that has its key. */
  async learn(examples: readonly LateExample[]): Promise<void> {
    const rows = examples.map((example) => this.register(example));
    const terms = matrixOf(
      examples.map((example) => this.vectorOf(example)),
      this.columns,
    );
    const topics = matrixOf(
      examples.map((example) => example.topics),
      this.table.topics.columns,
    );
    await this.index.apply([], { keys: rows, fields: { terms, topics } });
    const { encoded } = this.table;
    if (encoded)
      await this.addMeanings(
        rows,
        stackBytes(
          examples.map(({ meaning }) => meaning!),
          encoded.examples.columns,
        ),
      );
    // Some may have been replaced or forgotten before the indexes had them.
    const gone = rows.filter((row) => this.gone.has(row));
    this.index.delete(gone);
    this.meanings?.index.delete(gone);
  }

  private async addMeanings(rows: ArrayLike<number>, vectors: ByteRows): Promise<void> {
    const meanings = this.meanings!;
    await inRowBlocks(vectors, (from, to) => {
      for (let row = from; row < to; row++) meanings.count(rows[row], vectors, row);
    });
    await meanings.index.apply([], { keys: rows, fields: { meanings: vectors } });
  }

  /** Gives an example its row, and numbers its new tags and terms. */
  private register(example: LateExample): number {
    this.forget(example.key);
    const { vectorizer } = this.reader;
    const numberOf = (name: string) =>
      this.tags.numberOf(name) ?? this.tags.add(name, nameTerms([name], vectorizer.analyzer())[0]);
    const tags = [...new Set(example.tags.map(numberOf))];
    for (const tag of tags) this.uses[tag] = (this.uses[tag] ?? 0) + 1;
    for (const term of example.terms) if (this.columnOf(term) < 0) this.lateColumns.set(term, this.columns);
    const row = this.table.keys.length + this.late.length;
    this.rows.set(example.key, row);
    this.late.push({ example, tags });
    return row;
  }

  /** The known terms of a text, by column. */
  vectorOf({ terms, weights }: TermVector): SparseVector {
    const columns = terms.map((term) => this.columnOf(term));
    return {
      indices: columns.filter((column) => column >= 0),
      values: weights.filter((_, i) => columns[i] >= 0),
    };
  }

  /** The `count` examples nearest to a text by one cosine, nearest first, with the other worked out as well. */
  nearest(reading: Reading, by: 'terms' | 'topics', count: number): SimilarExample[] {
    const vector = this.vectorOf(reading);
    const terms = this.queryTerms.load(vector, this.columns);
    const topics = this.queryTopics.load(reading.topics, this.table.topics.columns);
    const found = this.index.nearest(by, by === 'terms' ? vector : reading.topics, count, { floor: 0 });
    return found.map(({ key, row, segment: { fields } }) => ({
      row: key,
      tags: this.tagsOf(key),
      termCosine: Math.min(1, terms.dotRow(fields.terms, row)),
      topicCosine: Math.min(1, topics.dotRow(fields.topics, row)),
      late: key >= this.table.keys.length,
    }));
  }

  /** Whether a term has been seen in an example or in the name of a tag. */
  knows(term: string): boolean {
    return this.columnOf(term) >= 0 || this.tags.mentions(term);
  }

  columnOf(term: string): number {
    return this.lateColumns.get(term) ?? this.reader.vectorizer.columnOf(term);
  }

  close(): void {
    this.index.close();
    this.meanings?.index.close();
  }

  private get columns(): number {
    return this.table.vectors.columns + this.lateColumns.size;
  }

  private tagsOf(row: number): readonly number[] {
    const { rows, offsets, indices } = this.table.tags;
    if (row >= rows) return this.late[row - rows].tags;
    const tags: number[] = [];
    for (let i = offsets[row]; i < offsets[row + 1]; i++) tags.push(indices[i]);
    return tags;
  }
}

function matrixOf(vectors: readonly SparseVector[], columns: number): SparseMatrix {
  return buildRows(vectors.length, columns, (builder, row) => {
    const { indices, values } = vectors[row];
    for (let i = 0; i < indices.length; i++) builder.add(indices[i], values[i]);
  });
}
