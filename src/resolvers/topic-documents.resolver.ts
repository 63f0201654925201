import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Document } from '../entities/document.js';
import { Model } from '../entities/model.js';
import { tokenTopics } from '../model/token-topics.js';
import { DocumentPoint, TopicToken } from '../schema/analytics-types.js';
import { After, First } from '../schema/arguments.js';
import { connectionOf, toConnection } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { corpusAnalytics } from '../schema/corpus-analytics.js';
import { Mixture, ScoredDocument, Topic } from '../schema/model-types.js';
import { Input } from '../schema/option-types.js';
import { Models } from '../services/models/models.js';
import { Service } from '../services/service.js';
import { documentFilter, type DocumentFilter } from '../storage/document-reader.js';

const ScoredDocumentConnection = connectionOf(ScoredDocument);
const Bound = (name: string, word: string) =>
  Input(name, z.number().optional().describe(`Only documents that give the topic at ${word} this weight.`));

@Resolver(() => Topic)
export class TopicDocumentsResolver {
  @FieldResolver(() => ScoredDocumentConnection, {
    description:
      'The documents by their weight on it, heaviest first. Those with no known term are left out.',
  })
  async documents(
    @Root() { of: { model }, index }: Topic,
    @First(10) first: number,
    @After() after: string | undefined,
    @Input('filter', documentFilter.optional()) filter: DocumentFilter | undefined,
    @Bound('minWeight', 'least') minWeight: number | undefined,
    @Bound('maxWeight', 'most') maxWeight: number | undefined,
    @Input(
      'ascending',
      z.boolean().default(false).describe('Lightest first, or for LSA most negative first.'),
    )
    ascending: boolean,
    @Ctx() context: Context,
  ) {
    const listing = { first, after, filter, minWeight, maxWeight, ascending };
    const { hits, hasNextPage, total } = await (await corpusAnalytics(context, model)).page(index, listing);
    const edges = (await context.withDocuments(model.corpusId, hits)).map((node) => ({
      node,
      cursor: node.cursor,
    }));
    return toConnection({ edges, hasNextPage }, after, () => total);
  }

  @FieldResolver(() => [ScoredDocument], {
    description:
      "Its best examples. The score is the topic's share of the document, lowered for very short ones.",
  })
  async representativeDocuments(
    @Root() { of: { model }, index }: Topic,
    @First(5) first: number,
    @Ctx() context: Context,
  ) {
    const rows = await (await corpusAnalytics(context, model)).documents.representative(index, first);
    return context.withDocuments(
      model.corpusId,
      rows.map(({ row, score }) => ({ position: row, score })),
    );
  }
}

@Resolver(() => Model)
export class DocumentMapResolver extends Service {
  @FieldResolver(() => [DocumentPoint], {
    nullable: true,
    description:
      'A map on which like documents lie near each other. Of more than `first`, it shows a fixed random sample.',
  })
  async documentMap(
    @Root() model: Model,
    @First(1000) first: number,
    @Input('filter', documentFilter.optional()) filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ): Promise<DocumentPoint[]> {
    const of = { model, fitted: await this.app.use(Models).load(model) };
    const points = await (await corpusAnalytics(context, model)).map(first, filter);
    return points.map(({ x, y, row: position, topic, share }) => ({
      x,
      y,
      share,
      position,
      topic: new Topic(of, topic),
      documentId: Object.assign(new Document(), { corpusId: model.corpusId, position }).id,
    }));
  }
}

@Resolver(() => DocumentPoint)
export class DocumentPointResolver {
  @FieldResolver(() => Document, {
    nullable: true,
    description: 'The document. Null if it has just been deleted.',
  })
  document(@Root() { topic, position }: DocumentPoint, @Ctx() context: Context) {
    return context.findDocument({ corpusId: topic.of.model.corpusId, position });
  }
}

@Resolver(() => Mixture)
export class MixtureTokensResolver {
  @FieldResolver(() => [TopicToken], {
    description:
      "Every token of the text, with its likeliest topic. A document's text is its title, a line break and its body.",
  })
  async tokens(@Root() mixture: Mixture, @Ctx() context: Context): Promise<TopicToken[]> {
    const { of } = mixture;
    const tokens = await context.load(`tokens ${of.model.id}`, mixture, (all) => tokenTopics(of.fitted, all));
    return tokens.map((token) => ({
      ...token,
      topic: token.topic === null ? null : new Topic(of, token.topic),
    }));
  }
}
