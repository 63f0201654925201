import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { groupByName, groupByPeriod, timeInterval, type TimeInterval } from '../analytics/groups.js';
import { Corpus } from '../entities/corpus.js';
import { summarizeEntities } from '../linguistics/profile.js';
import { termMeasure } from '../linguistics/terminology.js';
import { pacer } from '../pacer.js';
import { First } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { Topic } from '../schema/model-types.js';
import { Input, Inputs } from '../schema/option-types.js';
import { EntitySummary, GrownWord, LanguageProfile, TechnicalTerm } from '../schema/profile-types.js';
import { readerChoice, type ReaderChoice } from '../services/language/annotations.js';
import { Profiles, sampling, type Scope } from '../services/language/profiles.js';
import { Service } from '../services/service.js';

const MinCount = () =>
  Input('minCount', z.int().min(1).default(3).describe('Leave out what occurs less often.'));
const Seeds = (name: string) =>
  Input(
    name,
    z.array(z.string().trim().min(1).max(100)).min(1).max(1000).describe(`Words that are clearly ${name}.`),
  );

@Resolver(() => Corpus)
export class CorpusLanguageResolver extends Service {
  private readonly profiles = this.app.use(Profiles);

  @FieldResolver(() => LanguageProfile, {
    description: 'Its sentiment and entities, in all and by tag and time.',
  })
  async language(
    @Root() corpus: Corpus,
    @Inputs(sampling) scope: Scope,
    @Inputs(readerChoice) reader: ReaderChoice,
    @Ctx() { signal }: Context,
  ) {
    return new LanguageProfile(await this.profiles.ofCorpus(corpus, { ...scope, ...reader }, signal));
  }

  @FieldResolver(() => [TechnicalTerm], { description: 'Its terms of two to four words, best first.' })
  terminology(
    @Root() corpus: Corpus,
    @First(50) first: number,
    @Input('measure', termMeasure.default('MUTUAL_INFORMATION')) measure: z.output<typeof termMeasure>,
    @MinCount() minCount: number,
    @Inputs(sampling) scope: Scope,
    @Ctx() { signal }: Context,
  ) {
    return this.profiles.mine(corpus, scope, { measure, minCount }, first, signal);
  }

  @FieldResolver(() => [GrownWord], {
    description: 'Sentiment words that grow from seeds, the surest first.',
  })
  growLexicon(
    @Root() corpus: Corpus,
    @Seeds('positive') positive: string[],
    @Seeds('negative') negative: string[],
    @First(50) first: number,
    @MinCount() minCount: number,
    @Inputs(sampling) scope: Scope,
    @Ctx() { signal }: Context,
  ) {
    return this.profiles.mine(corpus, scope, { positive, negative, minCount }, first, signal);
  }
}

@Resolver(() => Topic)
export class TopicLanguageResolver extends Service {
  private readonly profiles = this.app.use(Profiles);

  @FieldResolver(() => LanguageProfile, { description: 'The sentiment and entities of its documents.' })
  async language(
    @Root() { of: { model }, index }: Topic,
    @Inputs(sampling) scope: Scope,
    @Inputs(readerChoice) reader: ReaderChoice,
    @Ctx() context: Context,
  ) {
    const { profiles } = this;
    const { signal } = context;
    const corpus = await context.corpusOf(model);

    // The topics of a model share one reading of the corpus, and are then weighted one at a time.
    const members = await context.load(
      `profile ${model.id} ${JSON.stringify([scope, reader])}`,
      index,
      async (topics) =>
        profiles.ofTopics(
          await profiles.ofCorpus(corpus, { ...scope, ...reader }, signal),
          corpus,
          model,
          topics,
          signal,
        ),
    );
    return new LanguageProfile(members);
  }
}

@Resolver(() => LanguageProfile)
export class LanguageProfileResolver extends Service {
  @FieldResolver(() => [EntitySummary], { description: 'The entities that most documents name.' })
  entities(
    @Root() { members }: LanguageProfile,
    @First(10) first: number,
    @Input('type', z.string().optional().describe('Only entities of this type, such as "ORGANIZATION".'))
    type: string | undefined,
    @Ctx() { signal }: Context,
  ) {
    return summarizeEntities(members, { type, first }, pacer(signal));
  }

  @FieldResolver(() => [LanguageProfile], { description: 'The same for each tag, the heaviest first.' })
  async byTag(@Root() profile: LanguageProfile, @First(20) first: number) {
    const groups = profile.split(await groupByName(profile.members.map(({ tags }) => tags)));
    return groups.sort((a, b) => b.weight - a.weight).slice(0, first);
  }

  @FieldResolver(() => [LanguageProfile], {
    description: 'The same for each period that has dated documents, in order.',
  })
  async overTime(
    @Root() profile: LanguageProfile,
    @Input('interval', timeInterval.optional()) interval?: TimeInterval,
  ) {
    return profile.split(
      await groupByPeriod(
        profile.members.map(({ date }) => date),
        interval,
      ),
    );
  }
}
