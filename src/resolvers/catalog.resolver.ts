import { GraphQLJSON } from 'graphql-scalars';
import { Ctx, FieldResolver, Int, Resolver, Root } from 'type-graphql';
import { Corpus } from '../entities/corpus.js';
import { Paged } from '../schema/arguments.js';
import { connectionOf, toConnection } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { optionType } from '../schema/option-types.js';
import { orNull, resultType } from '../schema/result-type.js';
import { Catalogs } from '../services/corpora/catalogs.js';
import { Service } from '../services/service.js';
import { fieldType, type FieldCount, type TagCount, type ValueCount } from '../storage/catalog.js';
import type { PageRequest } from '../storage/paging.js';
import { snapshotOf, type Snapshot } from '../storage/snapshot.js';

const CorpusTag = resultType<TagCount>('CorpusTag', 'A tag that documents of a corpus have.', {
  tag: [String, 'Its commonest spelling.'],
  spellings: [[String], 'All its spellings, which differ only in letter case or width.'],
  documentCount: [Int, 'How many documents have it.'],
});

type MetadataField = FieldCount & { snapshot: Snapshot };
const MetadataField = resultType<MetadataField>(
  'MetadataField',
  "A field that the metadata of a corpus's documents has.",
  {
    name: [String, 'Its name.'],
    type: [optionType(fieldType), 'The type of its values.'],
    documentCount: [Int, 'How many documents have a value in it.'],
    min: [orNull(GraphQLJSON), 'The least of its numbers or dates.'],
    max: [orNull(GraphQLJSON), 'The greatest of its numbers or dates.'],
  },
);

const MetadataValue = resultType<ValueCount>('MetadataValue', 'A value of a field of the metadata.', {
  value: [String, 'The value as text, which a filter takes as it is.'],
  documentCount: [Int, 'How many documents have it.'],
});

const TagConnection = connectionOf(CorpusTag);
const FieldConnection = connectionOf(MetadataField);
const ValueConnection = connectionOf(MetadataValue);

@Resolver(() => Corpus)
export class CatalogResolver extends Service {
  private readonly catalogs = this.app.use(Catalogs);

  @FieldResolver(() => TagConnection, { description: 'The tags of its documents, commonest first.' })
  async tags(@Root() corpus: Corpus, @Paged(100) page: PageRequest, @Ctx() { signal }: Context) {
    return toConnection(await this.catalogs.tags(snapshotOf(corpus), page, signal), page);
  }

  @FieldResolver(() => FieldConnection, {
    description: "The fields of its documents' metadata, commonest first.",
  })
  async fields(@Root() corpus: Corpus, @Paged(100) page: PageRequest, @Ctx() { signal }: Context) {
    return toConnection(await this.catalogs.fields(snapshotOf(corpus), page, signal), page);
  }
}

@Resolver(() => MetadataField)
export class MetadataFieldResolver extends Service {
  private readonly catalogs = this.app.use(Catalogs);

  @FieldResolver(() => ValueConnection, {
    description: 'Its values of up to 200 characters, commonest first. Each item of a list counts as one.',
  })
  async values(
    @Root() { snapshot, name }: MetadataField,
    @Paged(20) page: PageRequest,
    @Ctx() { signal }: Context,
  ) {
    return toConnection(await this.catalogs.values(snapshot, name, page, signal), page);
  }
}
