import { Field, Float, ID, Int, ObjectType } from 'type-graphql';
import { Document } from '../entities/document.js';
import { Node } from '../entities/node.js';
import type { Score } from '../plugins/contract.js';
import type { LoadedModel } from '../services/models/stored-model.js';
import { orNull, resultType, type ResultFields } from './result-type.js';
import type * as library from '../model/topic-model.js';

@ObjectType({
  description: 'One topic of a model: a dimension for LSA, a distribution over terms otherwise.',
  implements: Node,
  simpleResolvers: true,
})
export class Topic implements Node {
  @Field(() => ID, { description: 'Unique among all entities.' })
  readonly id: string;

  @Field(() => Int, { description: 'Its number, from 0, which is the same everywhere.' })
  readonly index: number;

  @Field(() => String, { description: 'Your own label, or else the automatic one.' })
  readonly label: string;

  @Field(() => String, {
    description: 'The three of its leading terms that best tell it from the other topics.',
  })
  readonly automaticLabel: string;

  @Field(() => Float, { description: 'The singular value for LSA, and p(z) otherwise.' })
  readonly strength: number;

  constructor(
    readonly of: LoadedModel,
    index: number,
  ) {
    const { automaticLabel, strength } = of.fitted.topics[index];
    this.id = `${of.model.id}:topic:${index}`;
    this.index = index;
    this.automaticLabel = automaticLabel;
    this.strength = strength;
    this.label = of.model.labels[index] ?? automaticLabel;
  }
}

/** A result of the library, with a topic in place of that topic's index. */
export type WithTopic<Result, Shown = Topic> = Omit<Result, 'topic'> & { readonly topic: Shown };

export const weightedTerm: ResultFields<library.WeightedTerm> = {
  term: [String, 'The term, in its most frequent spelling.'],
  weight: [Float, 'p(w|z), or a signed loading for LSA.'],
};

export const WeightedTerm = resultType<library.WeightedTerm>(
  'WeightedTerm',
  'A term and its weight in a topic.',
  weightedTerm,
);

export const ScoredTerm = resultType<library.ScoredTerm>('ScoredTerm', 'A term in a ranking.', {
  term: [String, 'The term, in its most frequent spelling.'],
  score: [Float, 'What it was ranked by. Higher is better.'],
});

export type ScoredDocument = { document: Document; score: number };
export const ScoredDocument = resultType<ScoredDocument>('ScoredDocument', 'A document in a ranking.', {
  document: [Document, 'The document.'],
  score: [Float, 'What it was ranked by. Higher is better.'],
});

export type WeightedTopic = { topic: Topic; weight: number };
export const WeightedTopic = resultType<WeightedTopic>('WeightedTopic', 'A topic and its weight in a text.', {
  topic: [Topic, 'The topic.'],
  weight: [Float, 'p(z|d), or a signed coordinate for LSA.'],
});

export type Mixture = library.Mixture & { readonly of: LoadedModel; readonly text: string };
export const Mixture = resultType<Mixture>('Mixture', 'A text as a model sees it.', {
  vector: [
    [Float],
    'One number per topic: the fold-in for LSA, and p(z|d) otherwise. Zeros if no term is known.',
  ],
  unknownTerms: [[String], "The words that passed the pipeline but are not in the model's vocabulary."],
});

export const PluginScore = resultType<Score>(
  'PluginScore',
  "A plugin's own measure of how well its model explains some texts.",
  {
    metric: [String, 'PERPLEXITY by document completion for PLSA and LDA, EXPLAINED_VARIANCE for LSA.'],
    value: [orNull(Float), 'Null where the texts have too few known terms to measure.'],
  },
);
