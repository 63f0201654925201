import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { effectOptions, type EffectOptions } from '../analytics/effects/effects.js';
import type { Trends } from '../analytics/effects/trends.js';
import { groupTermOptions, type GroupTermOptions } from '../analytics/group-terms.js';
import { Model } from '../entities/model.js';
import { Filter, First } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { Effect, EmergingTopic, GroupTerms } from '../schema/finding-types.js';
import { ScoredDocument, ScoredTerm, Topic } from '../schema/model-types.js';
import { Inputs } from '../schema/option-types.js';
import type { LoadedModel } from '../services/models/stored-model.js';
import type { DocumentFilter } from '../storage/document-filter.js';

const trending = (verb: string) => ({
  nullable: true,
  description: `The topics whose share clearly ${verb} with the documents' dates, steepest first. An estimate is the change per year.`,
});

async function trendsOf(
  model: Model,
  direction: keyof Trends,
  filter: DocumentFilter | undefined,
  context: Context,
) {
  const analytics = await context.analyticsOf(model);
  return withTopics((await analytics.trends(filter))[direction], analytics.of);
}

const withTopics = (effects: readonly { topic: number }[], of: LoadedModel) =>
  effects.map((effect) => ({ ...effect, topic: new Topic(of, effect.topic) }));

@Resolver(() => Model)
export class ModelFindingsResolver {
  @FieldResolver(() => [Effect], {
    nullable: true,
    description:
      "How each topic's share changes with a field, others held equal. In order of topic, then of level.",
  })
  async effects(
    @Root() model: Model,
    @Inputs(effectOptions.shape) options: EffectOptions,
    @Filter() filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ) {
    const analytics = await context.analyticsOf(model);
    return withTopics(await analytics.effects(options, filter), analytics.of);
  }

  @FieldResolver(() => [Effect], trending('rises'))
  risingTopics(@Root() model: Model, @Filter() filter: DocumentFilter | undefined, @Ctx() context: Context) {
    return trendsOf(model, 'rising', filter, context);
  }

  @FieldResolver(() => [Effect], trending('falls'))
  fallingTopics(@Root() model: Model, @Filter() filter: DocumentFilter | undefined, @Ctx() context: Context) {
    return trendsOf(model, 'falling', filter, context);
  }

  @FieldResolver(() => [EmergingTopic], {
    nullable: true,
    description:
      'The subjects of the documents added since the fit that none of its topics covers, largest first.',
  })
  async emergingTopics(@Root() model: Model, @Ctx() context: Context): Promise<EmergingTopic[]> {
    const topics = await (await context.analyticsOf(model)).emergingTopics(model.revision);
    return topics.map((found) => ({ ...found, corpusId: model.corpusId }));
  }
}

@Resolver(() => EmergingTopic)
export class EmergingTopicResolver {
  @FieldResolver(() => [ScoredTerm], {
    description: 'Up to 50 terms, by how much each sets it apart from the older documents.',
  })
  terms(@Root() { terms }: EmergingTopic, @First(10) first: number) {
    return terms.slice(0, first);
  }

  @FieldResolver(() => [ScoredDocument], {
    description: 'Up to 20 of its most typical documents, all different.',
  })
  representativeDocuments(
    @Root() { examples, corpusId }: EmergingTopic,
    @First(5) first: number,
    @Ctx() context: Context,
  ) {
    const hits = examples.slice(0, first).map(({ row, score }) => ({ position: row, score }));
    return context.withDocuments(corpusId, hits);
  }
}

@Resolver(() => Topic)
export class TopicGroupsResolver {
  @FieldResolver(() => [GroupTerms], {
    nullable: true,
    description: 'How groups of documents, such as parties, ratings or periods, speak of it.',
  })
  async termsByGroup(
    @Root() { of, index }: Topic,
    @Inputs(groupTermOptions.shape) options: GroupTermOptions,
    @Filter() filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ) {
    return (await context.analyticsOf(of.model)).termsByGroup(index, options, filter);
  }
}
