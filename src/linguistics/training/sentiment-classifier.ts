import { z } from 'zod';
import { LatentError } from '../../errors.js';
import { topIndices } from '../../math/ranking.js';
import { optionGroup } from '../../options.js';
import { readSentences } from '../sentences.js';
import { Lexicon } from '../sentiment/lexicon.js';
import { scoreWords } from '../sentiment/scoring.js';
import { isChinese, type Sentence } from '../words.js';
import { accuracyOf, annotatorKind, epochs, seed } from './kind.js';
import { classify, hash, mix, trainOnCases, type Case, type Maxent } from './maxent.js';

const LABELS = ['negative', 'neutral', 'positive'] as const;

/** Which words, word pairs and Chinese character n-grams a text has, and what the lexicon makes of it. */
class FeatureSet {
  private readonly present = new Set([hash(0)]);
  private readonly lexicon = new Lexicon();
  private score = 0;

  add(sentence: Sentence): void {
    const { present } = this;
    let last = 0;
    let lastCharacter = 0;
    let lastPair = 0;
    for (const word of sentence.words) {
      const own = hash(1, word.normal);
      present.add(own).add(mix(last, own));
      last = own;
      if (!isChinese(word)) present.add(hash(2, word.lemma.slice(0, 5)));
      for (const character of isChinese(word) ? word.normal : [' ']) {
        const single = hash(3, character);
        const pair = mix(lastCharacter, single);
        present.add(single).add(pair).add(mix(lastPair, single));
        lastCharacter = single;
        lastPair = pair;
      }
    }
    for (const { score } of scoreWords(sentence, this.lexicon)) this.score += score;
  }

  features(): number[] {
    const steps = [0.5, 2, 4, 8].filter((step) => Math.abs(this.score) >= step);
    return [...this.present, ...steps.map((step) => hash(4, String(Math.sign(this.score) * step)))];
  }
}

/**
 * How far apart the labels are in their use of each feature: naive Bayes' log-count ratio, which makes a good
 * prior for a discriminative model of sentiment (Wang and Manning 2012).
 */
function logCountRatios(cases: readonly Case[], width: number): (feature: number) => number {
  const BUCKETS = 2 ** 22;
  const counts = new Float32Array(BUCKETS * width).fill(1);
  const totals = new Float64Array(width);
  for (const { features, label } of cases) {
    for (const feature of features) counts[(feature & (BUCKETS - 1)) * width + label]++;
    totals[label] += features.length;
  }
  const ratios = new Float32Array(BUCKETS);
  return (feature) => {
    const bucket = feature & (BUCKETS - 1);
    if (ratios[bucket] === 0) {
      const rates = Array.from(totals, (total, label) => counts[bucket * width + label] / total);
      ratios[bucket] = 0.4 + Math.log(Math.max(...rates) / Math.min(...rates));
    }
    return ratios[bucket];
  };
}

/** Every text gets a vector of one length, so that long ones do not swamp the short. */
const valueOf = (features: readonly number[]) => Math.sqrt(100 / features.length);

const label = z.string().toLowerCase().pipe(z.enum(LABELS));

export const sentimentExample = z
  .object({ text: z.string(), label: label.optional(), tags: z.array(z.string()).optional() })
  .transform(({ text, label, tags }) => ({
    text,
    label: label ?? LABELS.find((name) => tags?.includes(name)),
  }))
  .refine(({ label }) => label, {
    path: ['label'],
    message: 'expected positive, negative or neutral, here or among tags',
  });

export const sentiment = annotatorKind({
  options: optionGroup(
    'SentimentClassifierOptions',
    'A maximum-entropy classifier of the sentiment of whole texts.',
    {
      epochs: epochs(20),
      seed,
    },
  ),
  example: sentimentExample.transform(({ text, label }) => {
    const set = new FeatureSet();
    for (const sentence of readSentences(text)) set.add(sentence);
    return { features: set.features(), label: label! };
  }),

  async train(examples, { epochs, seed }, context): Promise<Maxent> {
    const labels = LABELS.filter((name) => examples.some(({ label }) => label === name));
    if (labels.length < 2)
      throw new LatentError('BAD_INPUT', `Every example is ${labels[0]}. Add some with another label.`);
    const cases = examples.map(({ features, label }) => ({
      features,
      value: valueOf(features),
      label: labels.indexOf(label),
    }));
    const prior = logCountRatios(cases, labels.length);
    return trainOnCases(cases, { labels, epochs, seed, prior, rate: 0.025, dropout: 0.65 }, context);
  },

  evaluate: async (model, examples, context) => ({
    ACCURACY: await accuracyOf(examples, context, ({ features, label }) => [
      model.labels[topIndices(classify(model, features, valueOf(features)), 1)[0]] === label,
    ]),
  }),

  skills: (model) => ({
    sentimentJudge() {
      const set = new FeatureSet();
      return {
        add: (sentence) => set.add(sentence),
        judge() {
          const features = set.features();
          const shares = classify(model, features, valueOf(features));
          const of = (label: string) => shares[model.labels.indexOf(label)] ?? 0;
          const labels = topIndices(shares, shares.length).map((i) => ({
            label: model.labels[i],
            probability: shares[i],
          }));
          return { score: of('positive') - of('negative'), labels };
        },
      };
    },
  }),
  labels: ({ labels }) => labels,
});
