import type { GraphQLResolveInfo } from 'graphql';
import { Ctx, FieldResolver, Info, Int, Mutation, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Corpus } from '../entities/corpus.js';
import { Document } from '../entities/document.js';
import { documentInput, type DocumentInput } from '../ingest/document.js';
import { Filter, NameOf, Paged, pageSize } from '../schema/arguments.js';
import { connectionOf, toConnection } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import { resultType } from '../schema/result-type.js';
import { selectedFields } from '../schema/selected-fields.js';
import { documentOrder, Documents, updateDocumentInput } from '../services/corpora/documents.js';
import { importMode } from '../services/imports/import-mode.js';
import { entityName } from '../services/names.js';
import { Service } from '../services/service.js';
import type { DocumentFilter } from '../storage/document-filter.js';
import type { WriteMode } from '../storage/document-keys.js';
import type { DocumentOrder } from '../storage/document-listing.js';
import { LARGE_COLUMNS, type LargeColumn } from '../storage/document-lookup.js';
import type { WriteCounts } from '../storage/document-writer.js';
import type { PageRequest } from '../storage/paging.js';

const DocumentCounts = resultType<WriteCounts>(
  'DocumentCounts',
  'What a change to a corpus did to its documents.',
  {
    added: [Int, 'Documents whose keys were new.'],
    updated: [Int, 'Documents that replaced another with their key.'],
    unchanged: [Int, 'Documents that were already there, as they are.'],
    deleted: [Int, 'Documents that were removed.'],
  },
);

const DocumentConnection = connectionOf(Document);
const Key = () => Input('key', z.string().describe('The key of the document.'));

const STORED_FIELDS = new Set(['__typename', 'id', 'key', 'date', 'corpus', ...LARGE_COLUMNS]);

/** The large columns that some fields of a document need. Those that are worked out come from its title and text. */
function columnsFor(fields: readonly string[]): LargeColumn[] {
  const needed = fields.flatMap((field) => (STORED_FIELDS.has(field) ? field : ['title', 'text']));
  return LARGE_COLUMNS.filter((column) => needed.includes(column));
}

@Resolver(() => Corpus)
export class CorpusDocumentsResolver extends Service {
  private readonly service = this.app.use(Documents);

  @FieldResolver(() => DocumentConnection, { description: 'Its documents.' })
  async documents(
    @Root() corpus: Corpus,
    @Paged(50) { first, after }: PageRequest,
    @Input('last', pageSize.optional().describe('How many to return from the end, in place of `first`.'))
    last: number | undefined,
    @Input('before', z.string().optional().describe('End before the item with this cursor.'))
    before: string | undefined,
    @Filter() filter: DocumentFilter | undefined,
    @Input('orderBy', documentOrder.optional()) order: DocumentOrder | undefined,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    const list = await this.service.list(corpus, { filter, order }, context.signal);
    const isCountOnly = selectedFields(info).every(
      (field) => field === 'totalCount' || field === '__typename',
    );
    if (isCountOnly && (after ?? before) === undefined) return { totalCount: list.count };

    const page = await list.page({ first, after, last, before });
    const columns = columnsFor([...selectedFields(info, 'nodes'), ...selectedFields(info, 'edges', 'node')]);
    const documents = await Promise.all(
      page.edges.map(({ node: position }) =>
        context.load(`document ${columns}`, { corpusId: corpus.id, position }, (places) =>
          this.service.byPlaces(places, context, columns),
        ),
      ),
    );
    // A document may have been deleted since its position was listed.
    const edges = page.edges.flatMap(({ cursor }, i) => (documents[i] ? { cursor, node: documents[i] } : []));
    return toConnection({ ...page, edges, totalCount: list.count }, { after });
  }

  @FieldResolver(() => Document, { nullable: true, description: 'A document by its key.' })
  document(
    @Root() { id }: Corpus,
    @Key() key: string,
    @Ctx() context: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    const columns = columnsFor(selectedFields(info));
    return context.load(`document by key ${columns}`, { corpusId: id, key }, (keys) =>
      this.service.byKeys(keys, context, columns),
    );
  }
}

@Resolver(() => Document)
export class DocumentResolver extends Service {
  private readonly service = this.app.use(Documents);

  @FieldResolver(() => Corpus, { description: 'The corpus that holds it.' })
  corpus(@Root() document: Document, @Ctx() context: Context) {
    return context.corpusOf(document);
  }

  @Mutation(() => DocumentCounts, {
    description: 'Adds documents, and replaces those whose keys are taken. All are stored, or none.',
  })
  addDocuments(
    @NameOf('corpus') corpus: string,
    @Input('documents', z.array(documentInput).describe('The documents.')) documents: DocumentInput[],
    @Input('mode', importMode.default('update')) mode: WriteMode,
    @Input(
      'file',
      entityName
        .optional()
        .describe(
          'Treat the documents as the rows of a file of this name: a field that none gives stays as it is.',
        ),
    )
    file: string | undefined,
    @Input('preview', z.boolean().default(false).describe('Count the changes, and store none.'))
    preview: boolean,
    @Ctx() { signal }: Context,
  ) {
    return this.service.add(corpus, documents, { mode, file, preview, signal });
  }

  @Mutation(() => Document, { description: 'Changes some fields of a document.' })
  updateDocument(
    @NameOf('corpus') corpus: string,
    @Key() key: string,
    @Input('input', updateDocumentInput) input: z.output<typeof updateDocumentInput>,
  ) {
    return this.service.update(corpus, key, input);
  }

  @Mutation(() => DocumentCounts, {
    description: 'Deletes documents. Keys that the corpus does not have are passed over.',
  })
  deleteDocuments(
    @NameOf('corpus') corpus: string,
    @Input('keys', z.array(z.string()).describe('The keys of the documents.')) keys: string[],
  ) {
    return this.service.delete(corpus, keys);
  }
}
