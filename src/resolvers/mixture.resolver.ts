import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Document } from '../entities/document.js';
import { Model } from '../entities/model.js';
import { textOf, type ModelDocument } from '../model/documents.js';
import { similarityMeasure, type SimilarityMeasure } from '../model/term-space.js';
import { leadingTopics } from '../model/topic-model.js';
import { anyText, First, NameOf, Texts } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import {
  Mixture,
  PluginScore,
  ScoredDocument,
  ScoredTerm,
  Topic,
  WeightedTopic,
} from '../schema/model-types.js';
import { Input } from '../schema/option-types.js';
import { Models, ON_THIS_THREAD } from '../services/models/models.js';
import { Indexes } from '../services/search/indexes.js';
import { Service } from '../services/service.js';

async function mixturesOf(
  models: Models,
  model: Model,
  documents: readonly ModelDocument[],
): Promise<Mixture[]> {
  const of = await models.loaded(model);
  const mixtures = await models.transform(of, documents);
  return mixtures.map((mixture, i) => ({ ...mixture, of, text: textOf(documents[i]) }));
}

async function similarTo(
  indexes: Indexes,
  to: Document | { text: string },
  model: Model,
  first: number,
  context: Context,
): Promise<ScoredDocument[]> {
  const { id, revision } = await context.corpusOf(model);
  return context.withDocuments(id, await indexes.similar(model, revision, to, first));
}

@Resolver(() => Model)
export class ModelQueriesResolver extends Service {
  private readonly models = this.app.use(Models);
  private readonly indexes = this.app.use(Indexes);

  @FieldResolver(() => [ScoredTerm], {
    nullable: true,
    description: 'The terms nearest to a term, without the term itself.',
  })
  async similarTerms(
    @Root() model: Model,
    @Input(
      'term',
      z
        .string()
        .describe(
          "A word, which goes through the model's pipeline. Several stand for their mean, and the model must know each.",
        ),
    )
    term: string,
    @First(10) first: number,
    @Input('measure', similarityMeasure.default('ASSOCIATION')) measure: SimilarityMeasure,
  ) {
    return (await this.models.load(model)).similarTerms(term, first, measure);
  }

  @FieldResolver(() => [Mixture], {
    nullable: true,
    description: 'The mixture of each text. It is the same alone or in a batch.',
  })
  transform(@Root() model: Model, @Texts('The texts to fold in.') texts: string[]) {
    return mixturesOf(this.models, model, texts);
  }

  @FieldResolver(() => [PluginScore], {
    nullable: true,
    description: "The plugin's own score of texts that it has not seen.",
  })
  async score(@Root() model: Model, @Texts('The texts to score, all together.') texts: string[]) {
    return (await this.models.load(model)).score(texts, ON_THIS_THREAD);
  }

  @FieldResolver(() => [ScoredDocument], {
    nullable: true,
    description: 'The documents whose mixtures are nearest to that of a text, by cosine.',
  })
  similarDocuments(
    @Root() model: Model,
    @Input('text', anyText.describe('The text to compare with.')) text: string,
    @First(10) first: number,
    @Ctx() context: Context,
  ) {
    return similarTo(this.indexes, { text }, model, first, context);
  }
}

@Resolver(() => Document)
export class DocumentMixtureResolver extends Service {
  private readonly models = this.app.use(Models);
  private readonly indexes = this.app.use(Indexes);

  @FieldResolver(() => Mixture, {
    nullable: true,
    description: 'What `transform` gives for its title and text.',
  })
  async mixture(@Root() document: Document, @NameOf('model') name: string, @Ctx() context: Context) {
    const model = await context.named(Model, { corpusId: document.corpusId, name });
    return context.load(`mixture ${model.id}`, document, (documents) =>
      mixturesOf(this.models, model, documents),
    );
  }

  @FieldResolver(() => [ScoredDocument], {
    nullable: true,
    description: 'The other documents whose mixtures are nearest to its own, by cosine.',
  })
  async similarDocuments(
    @Root() document: Document,
    @NameOf('model') name: string,
    @First(10) first: number,
    @Ctx() context: Context,
  ) {
    const model = await context.named(Model, { corpusId: document.corpusId, name });
    return similarTo(this.indexes, document, model, first, context);
  }
}

@Resolver(() => Mixture)
export class MixtureResolver {
  @FieldResolver(() => [WeightedTopic], {
    description: 'Its heaviest topics, by magnitude. A text with no known term has none.',
  })
  topics(@Root() { of, vector }: Mixture, @First(10) first: number): WeightedTopic[] {
    return leadingTopics(vector, first).map(({ index, weight }) => ({ topic: new Topic(of, index), weight }));
  }
}
