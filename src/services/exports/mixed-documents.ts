import type { SourceDocument } from '../../analytics/collection.js';
import { foldedIn, type MixedDocument, type Pages } from '../../analytics/tables/documents.js';
import { storesWholeMixtures } from '../../model/mixtures.js';
import { documentPages } from '../../storage/document-reader.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { sql, type Sql } from '../../storage/sql.js';
import type { MixtureRows } from '../../vectors/mixture-index.js';
import type { App } from '../app.js';
import { modelPages } from '../encoders/stored-vectors.js';
import type { LoadedModel } from '../models/stored-model.js';
import { Indexes } from '../search/indexes.js';

/**
 * The titles, mixtures and other `columns` of a snapshot's documents. They are folded in afresh only where the index
 * will not do: it keeps just the heaviest of many topics, and may have gone on to a later revision.
 */
export async function mixedDocuments(
  app: App,
  { model, fitted, snapshot }: LoadedModel & { readonly snapshot: Snapshot },
  columns: Sql,
): Promise<Pages<MixedDocument>> {
  const index = storesWholeMixtures(fitted) && (await app.use(Indexes).mixtures(model, snapshot.revision));
  return index && index.revision === snapshot.revision
    ? lookedUp(index.rows, documentPages(app.database.pool, snapshot, sql`title, ${columns}`))
    : foldedIn(fitted, modelPages<SourceDocument>(app.store, snapshot, fitted, undefined, [columns]));
}

async function* lookedUp(mixtures: MixtureRows, pages: AsyncIterable<{ position: number }[]>) {
  for await (const page of pages)
    yield page.map((document) => ({ ...document, vector: mixtures.row(document.position) }));
}
