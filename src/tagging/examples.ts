import { columnCounts, type SparseMatrix } from '../math/matrix.js';
import { pacer } from '../pacer.js';
import type { SparseVector } from '../vectors/inverted-index.js';
import { GrowingIndex } from './growing-index.js';
import type { Reader, Reading, TermVector } from './reader.js';
import { nameTerms, TagNames } from './tag-names.js';
import { rowVector, Tally, type Row } from './tally.js';

/** The tagged documents of a fit, one to a row. */
export interface ExampleTable {
  readonly keys: readonly string[];
  /** Documents × terms, weighted, and its transpose. */
  readonly vectors: SparseMatrix;
  readonly termPostings: SparseMatrix;
  /** Documents × topics, as `topicVectors` gives them, and its transpose. */
  readonly topics: SparseMatrix;
  readonly topicPostings: SparseMatrix;
  /** Documents × tags. */
  readonly tags: SparseMatrix;
  readonly tagNames: readonly string[];
  readonly nameTerms: readonly (readonly string[])[];
}

/** A document that came after the fit. */
export interface LateExample extends TermVector {
  readonly key: string;
  readonly tags: readonly string[];
  readonly topics: Row;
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

/** The tagged documents as they are now: those of the fit, less those forgotten since, plus those learned. */
export class Examples {
  readonly tags: TagNames;
  /** How many documents have each tag. */
  readonly uses: number[];
  private readonly rows = new Map<string, number>();
  private readonly gone = new Set<number>();
  private readonly late: { example: LateExample; tags: number[] }[] = [];
  /** The columns of terms that only late examples have. They follow those of the vocabulary. */
  private readonly lateColumns = new Map<string, number>();
  private readonly queryTerms = new Tally();
  private readonly queryTopics = new Tally();

  private constructor(
    private readonly table: ExampleTable,
    private readonly reader: Reader,
    private readonly byTerms: GrowingIndex,
    private readonly byTopics: GrowingIndex,
  ) {
    this.tags = new TagNames(reader.weightOf);
    this.uses = Array.from(columnCounts(table.tags));
  }

  static async open(table: ExampleTable, reader: Reader, threads = 1): Promise<Examples> {
    const examples = new Examples(
      table,
      reader,
      await GrowingIndex.open(table.vectors, table.termPostings, threads),
      await GrowingIndex.open(table.topics, table.topicPostings, threads),
    );
    const pace = pacer();
    for (const [tag, name] of table.tagNames.entries()) {
      examples.tags.add(name, table.nameTerms[tag]);
      if (tag % 1024 === 0) await pace();
    }
    for (const [row, key] of table.keys.entries()) {
      examples.rows.set(key, row);
      if (row % 1024 === 0) await pace();
    }
    return examples;
  }

  get size(): number {
    return this.rows.size;
  }

  get bytes(): number {
    return this.byTerms.bytes + this.byTopics.bytes;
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
    for (const tag of this.tagsOf(row)) this.uses[tag]--;
  }

  /** Adds an example, in place of any that has its key. */
  learn(example: LateExample): void {
    this.forget(example.key);
    const { vectorizer } = this.reader;
    const tags = [...new Set(example.tags)].map(
      (name) => this.tags.numberOf(name) ?? this.tags.add(name, nameTerms([name], vectorizer.analyzer())[0]),
    );
    for (const tag of tags) this.uses[tag] = (this.uses[tag] ?? 0) + 1;
    for (const term of example.terms) if (this.columnOf(term) < 0) this.lateColumns.set(term, this.columns);
    this.rows.set(example.key, this.table.keys.length + this.late.length);
    this.late.push({ example, tags });
    this.byTerms.append(this.vectorOf(example));
    this.byTopics.append(example.topics);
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
    const present = (row: number) => !this.gone.has(row);
    const found =
      by === 'terms'
        ? this.byTerms.top(vector, count, present)
        : this.byTopics.top(reading.topics, count, present);
    return found.map(({ row }) => ({
      row,
      tags: this.tagsOf(row),
      termCosine: Math.min(1, terms.dot(this.byTerms.row(row))),
      topicCosine: Math.min(1, topics.dot(this.byTopics.row(row))),
      late: row >= this.table.keys.length,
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
    this.byTerms.close();
    this.byTopics.close();
  }

  private get columns(): number {
    return this.table.vectors.columns + this.lateColumns.size;
  }

  private tagsOf(row: number): readonly number[] {
    const { tags } = this.table;
    return row < tags.rows ? Array.from(rowVector(tags, row).indices) : this.late[row - tags.rows].tags;
  }
}
