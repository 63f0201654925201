import { Ctx, Field, FieldResolver, Int, Mutation, ObjectType, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Corpus } from '../entities/corpus.js';
import { Document } from '../entities/document.js';
import { documentInput, type DocumentInput } from '../ingest/document.js';
import { After, First, NameOf } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import {
  documentOrder,
  Documents,
  updateDocumentInput,
  type DocumentOrder,
} from '../services/corpora/documents.js';
import { Service } from '../services/service.js';
import { documentFilter, type DocumentFilter } from '../storage/document-reader.js';

@ObjectType({ description: 'What a change to a corpus did to its documents.' })
class DocumentCounts {
  @Field(() => Int, { description: 'Documents whose keys were new.' })
  added!: number;

  @Field(() => Int, { description: 'Documents that replaced another with their key.' })
  updated!: number;

  @Field(() => Int, { description: 'Documents that were already there, as they are.' })
  unchanged!: number;

  @Field(() => Int, { description: 'Documents that were removed.' })
  deleted!: number;
}

const DocumentConnection = connectionOf(Document);
const Key = () => Input('key', z.string().describe('The key of the document.'));

@Resolver(() => Corpus)
export class CorpusDocumentsResolver extends Service {
  private readonly service = this.app.use(Documents);

  @FieldResolver(() => DocumentConnection, { description: 'Its documents.' })
  documents(
    @Root() corpus: Corpus,
    @First(50) first: number,
    @After() after: string | undefined,
    @Input('filter', documentFilter.optional()) filter: DocumentFilter | undefined,
    @Input('orderBy', documentOrder.optional()) order: DocumentOrder | undefined,
    @Ctx() context: Context,
  ) {
    return paginate(context, this.service.listing(corpus, filter, order), { first, after });
  }

  @FieldResolver(() => Document, { nullable: true, description: 'A document by its key.' })
  document(@Root() { id }: Corpus, @Key() key: string, @Ctx() context: Context) {
    return context.load('document by key', { corpusId: id, key }, (keys) => this.service.byKeys(keys));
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
  ) {
    return this.service.add(corpus, documents);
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
