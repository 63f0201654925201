import { GraphQLJSON } from 'graphql-scalars';
import { Ctx, FieldResolver, Int, Resolver, Root } from 'type-graphql';
import { Corpus } from '../entities/corpus.js';
import { Paged } from '../schema/arguments.js';
import { connectionOf, pageOf } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { optionType } from '../schema/option-types.js';
import { orNull, resultType } from '../schema/result-type.js';
import { Service } from '../services/service.js';
import {
  fieldsOf,
  fieldType,
  tagsOf,
  valuesOf,
  type FieldCount,
  type TagCount,
  type ValueCount,
} from '../storage/catalog.js';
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
  @FieldResolver(() => TagConnection, { description: 'The tags of its documents, commonest first.' })
  async tags(@Root() corpus: Corpus, @Paged(100) page: PageRequest, @Ctx() { signal }: Context) {
    return pageOf(await tagsOf(this.app.store, snapshotOf(corpus), signal), 'tags', page);
  }

  @FieldResolver(() => FieldConnection, {
    description: "The fields of its documents' metadata, commonest first.",
  })
  async fields(@Root() corpus: Corpus, @Paged(100) page: PageRequest, @Ctx() { signal }: Context) {
    const snapshot = snapshotOf(corpus);
    const fields = (await fieldsOf(this.app.store, snapshot, signal)).map((field) => ({
      ...field,
      snapshot,
    }));
    return pageOf(fields, 'fields', page);
  }
}

@Resolver(() => MetadataField)
export class MetadataFieldResolver extends Service {
  @FieldResolver(() => ValueConnection, {
    description: 'Its values of up to 200 characters, commonest first. Each item of a list counts as one.',
  })
  async values(
    @Root() { snapshot, name }: MetadataField,
    @Paged(20) page: PageRequest,
    @Ctx() { signal }: Context,
  ) {
    return pageOf(await valuesOf(this.app.store, snapshot, name, signal), 'values', page);
  }
}
