/** Reads what the indexes hold of a corpus's documents, in a task or, for a small change, on the request thread. */
import { hash } from 'node:crypto';
import { range } from '../../math/row-blocks.js';
import { textsOf } from '../../model/documents.js';
import { defineTask, type Store } from '../../runtime/task.js';
import { meaningFields, type SearchRows } from '../../search/documents.js';
import { KeywordReader, readingRules } from '../../search/keywords.js';
import { TermNumbers } from '../../search/term-numbers.js';
import type { ArtifactOwner } from '../../storage/artifacts.js';
import { visibleIn, type Snapshot } from '../../storage/snapshot.js';
import { query, sql } from '../../storage/sql.js';
import type { MeaningFields } from '../../vectors/meanings.js';
import type { MixtureFields } from '../../vectors/mixture-index.js';
import { PointReader } from '../../vectors/points.js';
import { joinRows, type Rows, type Sequences } from '../../vectors/rows.js';
import { VERSION } from '../../version.js';
import { modelPages, type StoredDocument } from '../encoders/stored-vectors.js';
import { loadMixtures, loadModel, type StoredMixtures } from '../models/stored-model.js';
import { upToDate } from './kept-rows.js';

export interface ReadOrder {
  readonly model: ArtifactOwner & Snapshot;
  readonly snapshot: Snapshot;
  /** Only the documents that were added or changed after this revision. By default, all. */
  readonly since?: number;
}

type MixtureRows = Rows<number, MixtureFields>;
type KeywordRows = Rows<number, { keywords: Sequences }> & { readonly terms: readonly string[] };

/** Hands the pages on, and appends the position of each of their documents to `keys`. */
async function* noting(keys: number[], pages: AsyncIterable<StoredDocument[]>) {
  for await (const page of pages) {
    for (const { position } of page) keys.push(position);
    yield page;
  }
}

/** The mixtures of a snapshot's documents: those stored with the fit, and the others by fold-in. */
async function readMixtures(
  store: Store,
  { model, snapshot, since }: ReadOrder,
  ofFit?: StoredMixtures,
): Promise<MixtureRows> {
  async function foldIn(after: number): Promise<MixtureRows> {
    const fitted = await loadModel(store, model);
    const keys: number[] = [];
    const pages = noting(keys, modelPages(store, snapshot, fitted, sql`added_in > ${after}`));
    const mixtures = await fitted.foldIn(pages, { threads: store.threads });
    return { keys, fields: { mixtures } };
  }

  async function ofTheFit() {
    const { positions, mixtures } = ofFit ?? (await loadMixtures(store, model));
    const [{ count }] = await query<{ count: number }>(
      store.connection,
      sql`SELECT count(*)::integer FROM documents WHERE ${visibleIn(model)}`,
    );
    // An experiment may have fitted the model to a sample, and stored no other mixtures.
    return positions.length < count
      ? undefined
      : { revision: model.revision, data: { keys: positions, fields: { mixtures } } };
  }

  if (since !== undefined) return foldIn(since);
  return upToDate(
    store.connection,
    { corpusId: model.corpusId, jobId: model.id, key: `mixtures ${VERSION}` },
    snapshot,
    foldIn,
    ofTheFit,
  );
}

/** The keywords of a snapshot's documents. The models of a corpus share them if they read texts alike. */
async function readKeywords(store: Store, { model, snapshot, since }: ReadOrder): Promise<KeywordRows> {
  const { analysis } = (await loadModel(store, model)).data.pipeline;
  async function read(after: number, older?: KeywordRows): Promise<KeywordRows> {
    const reader = new KeywordReader(analysis, new TermNumbers(older?.terms));
    const keys: number[] = [];
    const pages = noting(keys, modelPages(store, snapshot, {}, sql`added_in > ${after}`));
    const keywords = await reader.sequences(textsOf(pages));
    return { keys, terms: reader.terms.list, fields: { keywords } };
  }

  if (since !== undefined) return read(since);
  const key = `keywords ${VERSION} ${hash('sha256', JSON.stringify(readingRules(analysis)))}`;
  return upToDate(store.connection, { corpusId: model.corpusId, key }, snapshot, read);
}

/** An encoder's vectors of a snapshot's documents. The models of a corpus share them if they have the same encoder. */
async function readMeanings(store: Store, { model, snapshot, since }: ReadOrder): Promise<MeaningFields> {
  const fitted = await loadModel(store, model);
  const { encoding } = fitted.data;
  if (!encoding) return {};
  async function read(after: number): Promise<Rows<number, MeaningFields>> {
    const pages = [{ keys: [] as number[], fields: meaningFields(fitted, []) }];
    for await (const page of modelPages(
      store,
      snapshot,
      { encoder: fitted.encoder },
      sql`added_in > ${after}`,
    ))
      pages.push({ keys: page.map(({ position }) => position), fields: meaningFields(fitted, page) });
    return joinRows(pages.map((source) => ({ source, chosen: range(source.keys.length) })));
  }

  if (since !== undefined) return (await read(since)).fields;
  const key = `meanings ${VERSION} ${hash('sha256', JSON.stringify([encoding.name, encoding.revision, encoding.dimensions]))}`;
  return (await upToDate(store.connection, { corpusId: model.corpusId, key }, snapshot, read)).fields;
}

/** All of these, as a search index takes them. All documents come with the mean point of the fit's, which never changes. */
export async function readSearchRows(
  store: Store,
  order: ReadOrder,
): Promise<SearchRows<number> & { centre?: Float32Array }> {
  const reader = new PointReader(await loadModel(store, order.model));
  const ofFit = order.since === undefined ? await loadMixtures(store, order.model) : undefined;
  const centre = ofFit && reader.centreOf(ofFit.mixtures);
  const { keys, terms, fields } = await readKeywords(store, order);
  const { mixtures } = (await readMixtures(store, order, ofFit)).fields;
  return {
    keys,
    terms,
    centre,
    fields: { ...fields, mixtures: reader.trimmed(mixtures), ...(await readMeanings(store, order)) },
  };
}

export const readers = { mixtures: readMixtures, search: readSearchRows };

export type Part = keyof typeof readers;
export type PartOf<Name extends Part> = Awaited<ReturnType<(typeof readers)[Name]>>;

/** Reads one part of a corpus for an index. */
export default defineTask(import.meta.url, async ({ part, ...order }: ReadOrder & { part: Part }, context) =>
  inSharedMemory(await readers[part](context, order)),
);

/** Plain data as the request thread can take it without having to copy its arrays. */
function inSharedMemory(data: unknown): unknown {
  if (data instanceof Int8Array || data instanceof Int32Array || data instanceof Float32Array) {
    if (data.buffer instanceof SharedArrayBuffer) return data;
    const Type = data.constructor as new (buffer: SharedArrayBuffer) => Float32Array;
    const copy = new Type(new SharedArrayBuffer(data.byteLength));
    copy.set(data);
    return copy;
  }
  if (typeof data !== 'object' || data === null || Array.isArray(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([name, value]) => [name, inSharedMemory(value)]));
}
