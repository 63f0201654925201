import { GraphQLJSON } from 'graphql-scalars';
import { Ctx, Field, FieldResolver, Int, ObjectType, Resolver, Root } from 'type-graphql';
import { Corpus } from '../entities/corpus.js';
import { After, First } from '../schema/arguments.js';
import { connectionOf, toConnection } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { optionType } from '../schema/option-types.js';
import { Catalogs } from '../services/corpora/catalogs.js';
import { Service } from '../services/service.js';
import {
  fieldType,
  type FieldCount,
  type FieldType,
  type TagCount,
  type ValueCount,
} from '../storage/catalog.js';
import { snapshotOf, type Snapshot } from '../storage/snapshot.js';

@ObjectType({ description: 'A tag that documents of a corpus have.' })
class CorpusTag implements TagCount {
  @Field(() => String, { description: 'Its commonest spelling.' })
  tag!: string;

  @Field(() => [String], { description: 'All its spellings, which differ only in letter case or width.' })
  spellings!: string[];

  @Field(() => Int, { description: 'How many documents have it.' })
  documentCount!: number;
}

@ObjectType({ description: "A field that the metadata of a corpus's documents has." })
class MetadataField implements FieldCount {
  snapshot!: Snapshot;

  @Field(() => String, { description: 'Its name.' })
  name!: string;

  @Field(() => optionType(fieldType), { description: 'The type of its values.' })
  type!: FieldType;

  @Field(() => Int, { description: 'How many documents have a value in it.' })
  documentCount!: number;

  @Field(() => GraphQLJSON, { nullable: true, description: 'The least of its numbers or dates.' })
  min?: number | string;

  @Field(() => GraphQLJSON, { nullable: true, description: 'The greatest of its numbers or dates.' })
  max?: number | string;
}

@ObjectType({ description: 'A value of a field of the metadata.' })
class MetadataValue implements ValueCount {
  @Field(() => String, { description: 'The value as text, which a filter takes as it is.' })
  value!: string;

  @Field(() => Int, { description: 'How many documents have it.' })
  documentCount!: number;
}

const TagConnection = connectionOf(CorpusTag);
const FieldConnection = connectionOf(MetadataField);
const ValueConnection = connectionOf(MetadataValue);

@Resolver(() => Corpus)
export class CatalogResolver extends Service {
  private readonly catalogs = this.app.use(Catalogs);

  @FieldResolver(() => TagConnection, { description: 'The tags of its documents, commonest first.' })
  async tags(
    @Root() corpus: Corpus,
    @First(100) first: number,
    @After() after: string | undefined,
    @Ctx() { signal }: Context,
  ) {
    const page = await this.catalogs.tags(snapshotOf(corpus), { first, after }, signal);
    return toConnection(page, after, () => page.totalCount);
  }

  @FieldResolver(() => FieldConnection, {
    description: "The fields of its documents' metadata, commonest first.",
  })
  async fields(
    @Root() corpus: Corpus,
    @First(100) first: number,
    @After() after: string | undefined,
    @Ctx() { signal }: Context,
  ) {
    const page = await this.catalogs.fields(snapshotOf(corpus), { first, after }, signal);
    return toConnection(page, after, () => page.totalCount);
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
    @First(20) first: number,
    @After() after: string | undefined,
    @Ctx() { signal }: Context,
  ) {
    const page = await this.catalogs.values(snapshot, name, { first, after }, signal);
    return toConnection(page, after, () => page.totalCount);
  }
}
