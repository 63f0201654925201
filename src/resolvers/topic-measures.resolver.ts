import { Ctx, FieldResolver, Float, Int, Resolver, Root } from 'type-graphql';
import { sum } from '../math/matrix.js';
import { TopicCluster } from '../schema/analytics-types.js';
import type { Context } from '../schema/context.js';
import { Topic } from '../schema/model-types.js';
import { Analytics } from '../services/analytics/analytics.js';
import type { LoadedModel } from '../services/models/stored-model.js';
import { Service } from '../services/service.js';

const overall = async ({ model }: LoadedModel, context: Context) =>
  (await context.analyticsOf(model)).documents.overall();

/** How large a topic is, and how far it can be trusted. */
@Resolver(() => Topic)
export class TopicMeasuresResolver extends Service {
  private readonly analytics = this.app.use(Analytics);

  @FieldResolver(() => Float, {
    description:
      'Its mean share of the documents, which is its `prevalence` in the whole corpus. Each document counts once.',
  })
  async documentShare(@Root() { of, index }: Topic, @Ctx() context: Context) {
    return (await overall(of, context)).shares[index];
  }

  @FieldResolver(() => Int, { description: 'How many documents have more of it than of any other topic.' })
  async leadingDocumentCount(@Root() { of, index }: Topic, @Ctx() context: Context) {
    return (await overall(of, context)).leading[index];
  }

  @FieldResolver(() => Float, {
    description:
      "Its share of the words of the fit, so long documents count for more: p(z), or for LSA its part of the model's sum of squares.",
  })
  async wordShare(@Root() { of, index }: Topic) {
    return (await this.analytics.ofTopics(of.model)).shares.topics[index];
  }

  @FieldResolver(() => Float, {
    description: 'The same as `wordShare`.',
    deprecationReason: 'Use `documentShare`, which agrees with prevalence, or `wordShare`.',
  })
  share(@Root() topic: Topic) {
    return this.wordShare(topic);
  }

  @FieldResolver(() => Float, {
    nullable: true,
    description:
      'Whether its ten leading terms occur together in the corpus: their NPMI, from −1 to 1. At 0 or less they do not.',
  })
  async coherence(@Root() { of, index }: Topic, @Ctx() context: Context) {
    return (await this.analytics.topicScores(of.model, await context.corpusOf(of.model), 'NPMI'))[index];
  }

  @FieldResolver(() => Float, {
    nullable: true,
    description:
      'Whether other seeds find it too: its mean cosine with its partners in two more fits, from 0 to 1. The first request waits for those fits.',
  })
  async stability(@Root() { of, index }: Topic, @Ctx() context: Context) {
    return (await this.analytics.topicScores(of.model, await context.corpusOf(of.model), 'STABILITY'))[index];
  }
}

@Resolver(() => TopicCluster)
export class TopicClusterResolver {
  @FieldResolver(() => Float, { description: "The sum of its topics' shares of the documents." })
  async documentShare(@Root() { of, topics }: TopicCluster, @Ctx() context: Context) {
    const { shares } = await overall(of, context);
    return sum(topics.map((topic) => shares[topic]));
  }
}
