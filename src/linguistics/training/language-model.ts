import { z } from 'zod';
import { topIndices } from '../../math/ranking.js';
import { optionGroup } from '../../options.js';
import { annotatorKind } from './kind.js';
import { BOUNDARY, countNgrams, predictor, UNKNOWN, type Ngrams } from './ngrams.js';
import { likelihoodOf, sequences } from './sequences.js';

const fold = (tokens: readonly string[]) => tokens.map((token) => token.toLowerCase());

function skills(model: Ngrams) {
  const numbers = new Map(model.words.map((word, i) => [word, i]));
  const encode = (tokens: readonly string[]) => [
    BOUNDARY,
    ...fold(tokens).map((word) => numbers.get(word) ?? UNKNOWN),
  ];
  return {
    logProbability(tokens: readonly string[]) {
      const words = [...encode(tokens), BOUNDARY];
      let total = 0;
      for (let i = 1; i < words.length; i++) total += Math.log(predictor(model, words, i)(words[i]));
      return total;
    },
    nextWords(tokens: readonly string[], count: number) {
      const predict = predictor(model, encode(tokens));
      const shares = Float64Array.from(model.words, (_, word) => predict(word));
      return topIndices(shares, count, (word) => word !== UNKNOWN).map((word) => ({
        word: model.words[word],
        probability: shares[word],
      }));
    },
  };
}

export const languageModel = annotatorKind({
  options: optionGroup('LanguageModelOptions', 'An n-gram language model with Kneser-Ney smoothing.', {
    order: z.int().min(1).max(5).default(3).describe('The n of the n-grams.'),
  }),
  example: sequences,
  train: (examples, { order }, context) =>
    countNgrams(
      examples.flat().map(({ tokens }) => fold(tokens)),
      order,
      context,
    ),
  async evaluate(model, examples, context) {
    const sentences = examples.flat().map(({ tokens }) => tokens);
    return { PERPLEXITY: (await likelihoodOf(sentences, skills(model).logProbability, context)).perplexity };
  },
  skills,
  labels: () => [],
});
