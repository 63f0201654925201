import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Model } from '../entities/model.js';
import { First } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { ScoredDocument, Topic, WeightedTerm } from '../schema/model-types.js';
import { Input } from '../schema/option-types.js';
import { Models } from '../services/models/models.js';
import { Service } from '../services/service.js';

@Resolver(() => Model)
export class ModelTopicsResolver extends Service {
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
}

@Resolver(() => Topic)
export class TopicResolver extends Service {
  @FieldResolver(() => [WeightedTerm], { description: 'Its heaviest terms, by magnitude.' })
  terms(@Root() { of, index }: Topic, @First(10) first: number) {
    return of.fitted.terms(index, first);
  }

  @FieldResolver(() => [ScoredDocument], { description: 'The documents that give it the most weight.' })
  async topDocuments(
    @Root() { of: { model }, index }: Topic,
    @First(10) first: number,
    @Ctx() context: Context,
  ) {
    const { revision } = await context.corpusOf(model);
    return context.withDocuments(
      model.corpusId,
      await this.app.use(Models).topDocuments(model, revision, index, first),
    );
  }
}
