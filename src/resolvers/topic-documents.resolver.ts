import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import type { RankingOptions, ScoredRow } from '../analytics/document-ranking.js';
import { passageOf } from '../analytics/examples.js';
import { reconstructedTerms } from '../analytics/reconstruction.js';
import { Document } from '../entities/document.js';
import { Model } from '../entities/model.js';
import { tokenTopics } from '../model/token-topics.js';
import { DocumentPoint, TopicToken } from '../schema/analytics-types.js';
import { Filter, First, Paged } from '../schema/arguments.js';
import { connectionOf, toConnection } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Passage } from '../schema/finding-types.js';
import { Mixture, ScoredDocument, Topic, WeightedTerm } from '../schema/model-types.js';
import { Input, Inputs } from '../schema/option-types.js';
import { Analytics } from '../services/analytics/analytics.js';
import { Service } from '../services/service.js';
import type { DocumentFilter } from '../storage/document-filter.js';
import type { PageRequest } from '../storage/paging.js';

const ScoredDocumentConnection = connectionOf(ScoredDocument);
const bound = (word: string) =>
  z.number().optional().describe(`Only documents that give the topic at ${word} this weight.`);
const ascending = z.boolean().default(false).describe('Lightest first, or for LSA most negative first.');

/** A document in one of a topic's lists, where it has a passage. */
type TopicDocument = ScoredDocument & { readonly topic?: Topic };

const documentsOf = <Hit extends ScoredRow>(topic: Topic, hits: readonly Hit[], context: Context) =>
  context.withDocuments(
    topic.of.model.corpusId,
    hits.map((hit) => ({ ...hit, position: hit.row, topic })),
  );

@Resolver(() => Topic)
export class TopicDocumentsResolver {
  @FieldResolver(() => ScoredDocumentConnection, {
    description:
      'The documents by their weight on it, heaviest first. Those with no known term are left out.',
  })
  async documents(
    @Root() topic: Topic,
    @Paged(10) page: PageRequest,
    @Filter() filter: DocumentFilter | undefined,
    @Inputs({ minWeight: bound('least'), maxWeight: bound('most'), ascending })
    options: Omit<RankingOptions, 'after'>,
    @Ctx() context: Context,
  ) {
    const analytics = await context.analyticsOf(topic.of.model);
    const { hits, ...rest } = await analytics.page(topic.index, { ...options, ...page, filter });
    const edges = (await documentsOf(topic, hits, context)).map((node) => ({ node, cursor: node.cursor }));
    return toConnection({ ...rest, edges }, page);
  }

  @FieldResolver(() => [ScoredDocument], {
    description:
      "Its best examples, none a copy of another. The score is the topic's share of the document, lowered for very short ones.",
  })
  async representativeDocuments(@Root() topic: Topic, @First(5) first: number, @Ctx() context: Context) {
    const { documents } = await context.analyticsOf(topic.of.model);
    return documentsOf(topic, await documents.representative(topic.index, first), context);
  }

  @FieldResolver(() => [ScoredDocument], { description: 'The documents that give it the most weight.' })
  async topDocuments(@Root() topic: Topic, @First(10) first: number, @Ctx() context: Context) {
    const { hits } = await (await context.analyticsOf(topic.of.model)).page(topic.index, { first });
    return documentsOf(topic, hits, context);
  }
}

@Resolver(() => ScoredDocument)
export class PassageResolver extends Service {
  private readonly analytics = this.app.use(Analytics);

  @FieldResolver(() => Passage, {
    nullable: true,
    description:
      "In a topic's lists, the passage that has most of the topic, which of a short text is all. Null in other lists.",
  })
  async passage(@Root() { document, topic }: TopicDocument) {
    return topic && passageOf(await this.analytics.ofTopics(topic.of.model), document, topic.index);
  }
}

@Resolver(() => Model)
export class DocumentMapResolver {
  @FieldResolver(() => [DocumentPoint], {
    nullable: true,
    description:
      'A map on which like documents lie near each other. Of more than `first`, it shows a fixed random sample.',
  })
  async documentMap(
    @Root() model: Model,
    @First(1000) first: number,
    @Filter() filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ): Promise<DocumentPoint[]> {
    const analytics = await context.analyticsOf(model);
    return (await analytics.map(first, filter)).map((point) => ({
      ...point,
      topic: new Topic(analytics.of, point.topic),
      documentId: Object.assign(new Document(), { corpusId: model.corpusId, position: point.row }).id,
    }));
  }
}

@Resolver(() => DocumentPoint)
export class DocumentPointResolver {
  @FieldResolver(() => Document, {
    nullable: true,
    description: 'The document. Null if it has just been deleted.',
  })
  document(@Root() { topic, row: position }: DocumentPoint, @Ctx() context: Context) {
    return context.findDocument({ corpusId: topic.of.model.corpusId, position });
  }
}

@Resolver(() => Mixture)
export class MixtureTermsResolver {
  @FieldResolver(() => [WeightedTerm], {
    nullable: true,
    description:
      'The weights of terms as the model rebuilds this text, whether or not it has them: entries of the reduced matrix for LSA, and p(w|d) otherwise.',
  })
  reconstructedTerms(
    @Root() { of, vector }: Mixture,
    @Input(
      'terms',
      z.array(z.string()).max(1000).optional().describe('These terms, in place of the heaviest.'),
    )
    terms: string[] | undefined,
    @First(10) first: number,
  ) {
    return reconstructedTerms(of.fitted, vector, { terms, first });
  }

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
