import { Ctx, FieldResolver, Resolver, Root, type ClassType } from 'type-graphql';
import { z } from 'zod';
import { timeInterval, type Group, type TimeInterval } from '../analytics/groups.js';
import type { Prevalence as Shares } from '../analytics/prevalence.js';
import { Model } from '../entities/model.js';
import { topIndices } from '../math/ranking.js';
import { Prevalence, TopicPrevalence, TopicShare } from '../schema/analytics-types.js';
import { Filter, First } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { Topic } from '../schema/model-types.js';
import { Input } from '../schema/option-types.js';
import type { CorpusAnalytics } from '../services/analytics/corpus-analytics.js';
import type { LoadedModel } from '../services/models/stored-model.js';
import type { DocumentFilter } from '../storage/document-filter.js';

type Groups = (Group & Shares)[];

const FieldName = () => Input('field', z.string().describe("A field of the documents' metadata."));
const Interval = () =>
  Input(
    'interval',
    timeInterval.optional().describe('By default, the shortest that gives at most 100 periods.'),
  );

@Resolver(() => Model)
export class ModelPrevalenceResolver {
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
    const analytics = await context.analyticsOf(model);
    return { ...(await analytics.overall(filter)), of: analytics.of };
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

/** The fields by which a model or a topic, as the `Owner`, gives its prevalence in groups of documents. */
function groupedFields<Owner, Result extends object>(
  [Owner, Result]: [abstract new (...parameters: never[]) => Owner, ClassType<Result>],
  subject: string,
  modelOf: (owner: Owner) => Model,
  show: (group: Group & Shares, owner: Owner, of: LoadedModel) => Result,
): ClassType {
  const field = (groups: string) => ({ nullable: true, description: `${subject} ${groups}` });
  async function shown(
    owner: Owner,
    context: Context,
    find: (analytics: CorpusAnalytics) => Promise<Groups>,
  ) {
    const analytics = await context.analyticsOf(modelOf(owner));
    return (await find(analytics)).map((group) => show(group, owner, analytics.of));
  }

  @Resolver(() => Owner)
  class GroupedPrevalenceResolver {
    @FieldResolver(() => [Result], field('in each period that has a dated document, in order of time.'))
    prevalenceOverTime(
      @Root() owner: Owner,
      @Interval() interval: TimeInterval | undefined,
      @Filter() filter: DocumentFilter | undefined,
      @Ctx() context: Context,
    ) {
      return shown(owner, context, (analytics) => analytics.overTime(interval, filter));
    }

    @FieldResolver(() => [Result], field('under each tag, the commonest first.'))
    prevalenceByTag(
      @Root() owner: Owner,
      @First(50) first: number,
      @Filter() filter: DocumentFilter | undefined,
      @Ctx() context: Context,
    ) {
      return shown(owner, context, (analytics) => analytics.byTag(first, filter));
    }

    @FieldResolver(
      () => [Result],
      field('under each value of a metadata field, the commonest first. Each item of a list is a value.'),
    )
    prevalenceByMetadata(
      @Root() owner: Owner,
      @FieldName() name: string,
      @First(50) first: number,
      @Filter() filter: DocumentFilter | undefined,
      @Ctx() context: Context,
    ) {
      return shown(owner, context, (analytics) => analytics.byMetadata(name, first, filter));
    }
  }
  return GroupedPrevalenceResolver;
}

export const ModelGroupsResolver = groupedFields(
  [Model, Prevalence],
  'The prevalence of its topics',
  (model) => model,
  (group, _, of) => ({ ...group, of }),
);

export const TopicGroupsResolver = groupedFields(
  [Topic, TopicPrevalence],
  'Its prevalence',
  ({ of }) => of.model,
  ({ shares, lows, highs, leading, ...group }, { index }) => ({
    ...group,
    share: shares[index],
    low: lows[index],
    high: highs[index],
    leading: leading[index],
  }),
);
