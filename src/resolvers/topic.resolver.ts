import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { termOptions, type TermOptions } from '../analytics/term-ranking.js';
import { Model } from '../entities/model.js';
import { choice } from '../options.js';
import { ModelComparison, Point, RelatedTopic, TopicCluster, TopicTerm } from '../schema/analytics-types.js';
import { First } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { Topic } from '../schema/model-types.js';
import { Input, Inputs } from '../schema/option-types.js';
import { Analytics } from '../services/analytics/analytics.js';
import { Models } from '../services/models/models.js';
import { Service } from '../services/service.js';

const topicRelation = choice('TopicRelation', 'What makes two topics related.', {
  TERMS: 'They use the same terms: the Bhattacharyya coefficient of their shares, from 0 to 1.',
  DOCUMENTS: "They occur in the same documents: Pearson's r between their shares, from −1 to 1.",
});

@Resolver(() => Model)
export class ModelTopicsResolver extends Service {
  private readonly analytics = this.app.use(Analytics);
  private readonly models = this.app.use(Models);

  @FieldResolver(() => [Topic], { nullable: true, description: 'Its topics, in order of index.' })
  async topics(@Root() model: Model) {
    const fitted = await this.models.load(model);
    return fitted.topics.map(({ index }) => new Topic({ model, fitted }, index));
  }

  @FieldResolver(() => Topic, { nullable: true, description: 'One of its topics.' })
  async topic(
    @Root() model: Model,
    @Input('index', z.int().describe('The index of the topic.')) index: number,
  ) {
    const fitted = await this.models.load(model);
    fitted.checkTopic(index);
    return new Topic({ model, fitted }, index);
  }

  @FieldResolver(() => [TopicCluster], {
    nullable: true,
    description:
      "A tree of its topics, by Ward's method: first the topics, then each merge, and last the root.",
  })
  async hierarchy(@Root() model: Model) {
    const of = await this.models.loaded(model);
    const clusters = await (await this.analytics.ofTopics(model)).hierarchy();
    return clusters.map((cluster) => ({
      ...cluster,
      of,
      label: cluster.children.length > 0 ? cluster.label : new Topic(of, cluster.index).label,
    }));
  }

  @FieldResolver(() => ModelComparison, {
    nullable: true,
    description: "Pairs its topics with another model's.",
  })
  async compare(
    @Root() model: Model,
    @Input('model', z.string().describe('The other model, by its name in this corpus or by its id.'))
    other: string,
  ): Promise<ModelComparison> {
    const theirs = await this.models.loaded(await this.models.find(model.corpusId, other));
    const ours = await this.models.loaded(model);
    const comparison = await this.analytics.compare(ours, theirs);
    return {
      other: theirs.model,
      similarity: comparison.similarity,
      matches: comparison.matches.map((match) => ({
        ...match,
        topic: new Topic(ours, match.topic),
        other: new Topic(theirs, match.other),
      })),
      unmatched: comparison.unmatched.map((index) => new Topic(ours, index)),
      otherUnmatched: comparison.otherUnmatched.map((index) => new Topic(theirs, index)),
    };
  }
}

@Resolver(() => Topic)
export class TopicResolver extends Service {
  private readonly analytics = this.app.use(Analytics);

  @FieldResolver(() => [TopicTerm], { description: 'Its leading terms.' })
  async terms(
    @Root() { of, index }: Topic,
    @First(10) first: number,
    @Inputs(termOptions.omit({ first: true }).shape) options: TermOptions,
  ) {
    return (await this.analytics.ofTopics(of.model)).terms(index, { ...options, first });
  }

  @FieldResolver(() => Point, {
    nullable: true,
    description: 'Its place on a map where related topics lie near each other.',
  })
  async position(@Root() { of, index }: Topic) {
    return (await (await this.analytics.ofTopics(of.model)).map())[index];
  }

  @FieldResolver(() => [RelatedTopic], { nullable: true, description: 'The topics most like it.' })
  async related(
    @Root() { of, index }: Topic,
    @First(5) first: number,
    @Input('by', topicRelation.default('TERMS')) by: z.output<typeof topicRelation>,
    @Ctx() context: Context,
  ) {
    const related =
      by === 'TERMS'
        ? await (await this.analytics.ofTopics(of.model)).related(index, first)
        : await (await context.analyticsOf(of.model)).documents.correlated(index, first);
    return related.map(({ index, similarity }) => ({ topic: new Topic(of, index), similarity }));
  }
}
