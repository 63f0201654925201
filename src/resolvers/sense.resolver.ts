import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Document } from '../entities/document.js';
import { Model } from '../entities/model.js';
import { First } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { ScoredTerm } from '../schema/model-types.js';
import { Input } from '../schema/option-types.js';
import { ScoredSense, Sense } from '../schema/search-types.js';
import { senseCount } from '../search/senses.js';
import { Search } from '../services/search/search.js';
import { Service } from '../services/service.js';

const Term = () =>
  Input('term', z.string().describe("A word or phrase, which goes through the model's pipeline."));

@Resolver(() => Model)
export class ModelSensesResolver extends Service {
  private readonly search = this.app.use(Search);

  @FieldResolver(() => [Sense], {
    nullable: true,
    description: 'The meanings that a term has in the corpus, the commonest first.',
  })
  async senses(
    @Root() model: Model,
    @Term() term: string,
    @Input('count', senseCount) count: number | undefined,
    @Ctx() context: Context,
  ) {
    const { id, revision } = await context.corpusOf(model);
    const { senses } = await this.search.senses(model, revision, term, count);
    return senses.map((sense) => ({ ...sense, corpusId: id }));
  }

  @FieldResolver(() => [ScoredSense], {
    nullable: true,
    description:
      'Which of its `senses` a term has in a text, best first. Empty if the model knows no other word of it.',
  })
  async disambiguate(
    @Root() model: Model,
    @Term() term: string,
    @Input('text', z.string().describe('The sentence or passage that uses the term.')) text: string,
    @Input('count', senseCount) count: number | undefined,
    @Ctx() context: Context,
  ) {
    const { id, revision } = await context.corpusOf(model);
    const { match } = await this.search.senses(model, revision, term, count);
    return (await match(text)).map(({ sense, score }) => ({ sense: { ...sense, corpusId: id }, score }));
  }
}

@Resolver(() => Sense)
export class SenseResolver {
  @FieldResolver(() => [ScoredTerm], {
    description: 'The terms that set its documents apart. There are up to 50.',
  })
  terms(@Root() { terms }: Sense, @First(10) first: number) {
    return terms.slice(0, first);
  }

  @FieldResolver(() => [Document], { description: 'Documents that use it, the most typical first.' })
  examples(@Root() { corpusId, examples }: Sense, @First(3) first: number, @Ctx() context: Context) {
    return context.documentsAt(corpusId, examples.slice(0, first));
  }
}
