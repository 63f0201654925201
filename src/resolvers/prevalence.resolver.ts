import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { timeInterval, type Group, type TimeInterval } from '../analytics/groups.js';
import type { Prevalence as Shares } from '../analytics/prevalence.js';
import { Model } from '../entities/model.js';
import { topIndices } from '../math/ranking.js';
import { Prevalence, TopicPrevalence, TopicShare } from '../schema/analytics-types.js';
import { Filter, First } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { corpusAnalytics } from '../schema/corpus-analytics.js';
import { Topic } from '../schema/model-types.js';
import { Input } from '../schema/option-types.js';
import { Models } from '../services/models/models.js';
import { Service } from '../services/service.js';
import type { DocumentFilter } from '../storage/document-filter.js';

type Groups = (Group & Shares)[];

const FieldName = () => Input('field', z.string().describe("A field of the documents' metadata."));
const Interval = () =>
  Input(
    'interval',
    timeInterval.optional().describe('By default, the shortest that gives at most 100 periods.'),
  );

const OVER_TIME = 'in each period that has a dated document, in order of time.';
const BY_TAG = 'under each tag, the commonest first.';
const BY_METADATA =
  'under each value of a metadata field, the commonest first. Each item of a list is a value.';

@Resolver(() => Model)
export class ModelPrevalenceResolver extends Service {
  @FieldResolver(() => Prevalence, {
    nullable: true,
    description:
      'The prevalence of its topics in the corpus, or in a part of it, as one group with an empty name.',
  })
  async prevalence(
    @Root() model: Model,
    @Filter() filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ) {
    const overall = await (await corpusAnalytics(context, model)).overall(filter);
    return (await this.withModel(model, [overall]))[0];
  }

  @FieldResolver(() => [Prevalence], {
    nullable: true,
    description: `The prevalence of its topics ${OVER_TIME}`,
  })
  async prevalenceOverTime(
    @Root() model: Model,
    @Interval() interval: TimeInterval | undefined,
    @Filter() filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ) {
    return this.withModel(model, await (await corpusAnalytics(context, model)).overTime(interval, filter));
  }

  @FieldResolver(() => [Prevalence], {
    nullable: true,
    description: `The prevalence of its topics ${BY_TAG}`,
  })
  async prevalenceByTag(
    @Root() model: Model,
    @First(50) first: number,
    @Filter() filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ) {
    return this.withModel(model, await (await corpusAnalytics(context, model)).byTag(first, filter));
  }

  @FieldResolver(() => [Prevalence], {
    nullable: true,
    description: `The prevalence of its topics ${BY_METADATA}`,
  })
  async prevalenceByMetadata(
    @Root() model: Model,
    @FieldName() field: string,
    @First(50) first: number,
    @Filter() filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ) {
    return this.withModel(
      model,
      await (await corpusAnalytics(context, model)).byMetadata(field, first, filter),
    );
  }

  private async withModel(model: Model, groups: Groups): Promise<Prevalence[]> {
    const of = { model, fitted: await this.app.use(Models).load(model) };
    return groups.map((group) => ({ ...group, of }));
  }
}

@Resolver(() => Prevalence)
export class PrevalenceResolver {
  @FieldResolver(() => [TopicShare], { description: 'Its largest topics.' })
  topics(@Root() { of, shares, lows, highs }: Prevalence, @First(5) first: number): TopicShare[] {
    const largest = topIndices(shares, first, (index) => shares[index] > 0);
    return largest.map((index) => ({
      topic: new Topic(of, index),
      share: shares[index],
      low: lows[index],
      high: highs[index],
    }));
  }
}

const ofTopic = (index: number, groups: Groups): TopicPrevalence[] =>
  groups.map(({ shares, lows, highs, leading, ...group }) => ({
    ...group,
    share: shares[index],
    low: lows[index],
    high: highs[index],
    leading: leading[index],
  }));

@Resolver(() => Topic)
export class TopicPrevalenceResolver {
  @FieldResolver(() => [TopicPrevalence], { nullable: true, description: `Its prevalence ${OVER_TIME}` })
  async prevalenceOverTime(
    @Root() { of, index }: Topic,
    @Interval() interval: TimeInterval | undefined,
    @Filter() filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ) {
    return ofTopic(index, await (await corpusAnalytics(context, of.model)).overTime(interval, filter));
  }

  @FieldResolver(() => [TopicPrevalence], { nullable: true, description: `Its prevalence ${BY_TAG}` })
  async prevalenceByTag(
    @Root() { of, index }: Topic,
    @First(50) first: number,
    @Filter() filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ) {
    return ofTopic(index, await (await corpusAnalytics(context, of.model)).byTag(first, filter));
  }

  @FieldResolver(() => [TopicPrevalence], { nullable: true, description: `Its prevalence ${BY_METADATA}` })
  async prevalenceByMetadata(
    @Root() { of, index }: Topic,
    @FieldName() field: string,
    @First(50) first: number,
    @Filter() filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ) {
    return ofTopic(index, await (await corpusAnalytics(context, of.model)).byMetadata(field, first, filter));
  }
}
