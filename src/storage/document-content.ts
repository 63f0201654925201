/** The content of a document as it is stored and hashed, and how an imported row changes it. */
import { hash as hashOf } from 'node:crypto';
import type { DocumentInput, Provenance } from '../ingest/document.js';

export interface Content {
  readonly title?: string;
  readonly text: string;
  readonly tags: string[];
  readonly date?: Date;
  readonly url?: string;
  readonly metadata: Record<string, unknown>;
}

export interface Hashed {
  readonly content: Content;
  readonly hash: string;
  /** The length of its JSON. */
  readonly size: number;
}

/** As read from the database, where null stands for none. */
export type StoredContent = { readonly [Field in keyof Content]-?: NonNullable<Content[Field]> | null } & {
  readonly text: string;
};

/** A document without a key is known by this hash, so the order of the fields must never change. */
export function hashed({ title, text, tags, date, url, metadata }: StoredContent | DocumentInput): Hashed {
  const content = {
    title: title ?? undefined,
    text,
    tags: [...new Set(tags)],
    date: date ?? undefined,
    url: url ?? undefined,
    metadata: metadata ?? {},
  };
  const json = JSON.stringify(content);
  return { content, hash: hashOf('sha256', json).slice(0, 24), size: json.length };
}

/** The database reorders the names of an object, so they are sorted again, as input is before it is hashed. */
export function withSortedNames<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withSortedNames) as Value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([name, item]) => [name, withSortedNames(item)])) as Value;
}

/** What a row makes of a stored document. A field for which its file has no column stays as it is. */
export function merged(stored: StoredContent, row: Content, { fields, metadataNames }: Provenance): Hashed {
  const covered = new Set(metadataNames);
  const others = Object.entries(stored.metadata ?? {}).filter(([name]) => !covered.has(name));
  return hashed({
    ...stored,
    ...Object.fromEntries([...fields].map((field) => [field, row[field]])),
    text: row.text,
    metadata: withSortedNames({ ...Object.fromEntries(others), ...row.metadata }),
  });
}

/** Documents as the rows of a file, which has a column for each field that any of them gives. */
export function withProvenance(documents: readonly DocumentInput[], file: string): DocumentInput[] {
  const fields = (['title', 'tags', 'date', 'url'] as const).filter((field) =>
    documents.some((document) => document[field] !== undefined),
  );
  const metadataNames = [...new Set(documents.flatMap(({ metadata = {} }) => Object.keys(metadata)))];
  const provenance = { file, isKeyGuessed: false, fields: new Set(fields), metadataNames };
  return documents.map((document) => ({ ...document, provenance }));
}
