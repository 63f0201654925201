import { z } from 'zod';
import { choice } from '../options.js';

export const metric = choice(
  'Metric',
  'A measure of a topic model. Higher is better, except for PERPLEXITY.',
  {
    SEPARATION:
      "How much more a topic's terms occur with one another than with its nearest rival's, times ln K. It falls with too few topics and with too many.",
    NPMI: "Coherence: the normalised pointwise mutual information of a topic's leading terms, in sliding windows. From −1 to 1.",
    UMASS:
      "Coherence: the log probability that a document with one of a topic's leading terms has the next. At most 0.",
    DIVERSITY: "The share of all topics' leading terms that are distinct.",
    EXCLUSIVITY: "The share of its leading terms' weight that a topic holds.",
    PERPLEXITY:
      'Perplexity by document completion, on documents held out from a second fit with the same settings. Lower is better.',
    EXPLAINED_VARIANCE: "The share of the weighted matrix's sum of squares that lies in the model's space.",
    NMI: "The normalised mutual information between documents' leading topics and their tags.",
    PURITY: 'The share of documents that have the commonest tag of their leading topic.',
    STABILITY: 'The cosine between each topic and its match in fits with other seeds.',
    MEAN_COSINE:
      'The mean cosine between term rows of the reconstructed matrix. It favours few topics, even on noise.',
    MEAN_CORRELATION:
      'The mean absolute correlation between term rows of the reconstructed matrix. It favours few topics, even on noise.',
  },
);

export type Metric = z.output<typeof metric>;

/** 1 if a higher value is better, and −1 if a lower one is. */
export const direction = (name: Metric): number => (name === 'PERPLEXITY' ? -1 : 1);

/** How metrics are taken. Evaluations and experiments share these options. */
export const measuringOptions = {
  topTerms: z
    .int()
    .min(2)
    .max(100)
    .default(10)
    .describe('How many leading terms stand for a topic in NPMI, UMASS, DIVERSITY and EXCLUSIVITY.'),
  window: z
    .int()
    .min(2)
    .max(1000)
    .default(10)
    .describe('How many tokens a window holds, in NPMI and SEPARATION.'),
  gensimWindows: z
    .boolean()
    .default(false)
    .describe(
      'Count windows as gensim 4 does, to get its figures exactly. It forgets a term when one copy leaves the window, though another is still inside.',
    ),
  heldOutShare: z
    .number()
    .gt(0)
    .max(0.5)
    .default(0.1)
    .describe('The share of documents held out for PERPLEXITY.'),
  stabilityFits: z
    .int()
    .min(1)
    .max(20)
    .default(2)
    .describe('How many fits with other seeds STABILITY makes.'),
  baselines: z
    .boolean()
    .default(false)
    .describe('Also give MEAN_COSINE and MEAN_CORRELATION of the matrices of counts and of TF-IDF.'),
  seed: z
    .int32()
    .default(1)
    .describe('Chooses the held-out documents, and the terms where a metric samples them.'),
};

export const metricList = z.array(metric).min(1).max(100);

export const evaluationOptions = z.strictObject({
  metrics: metricList
    .default(metric.options.filter((name) => name !== 'PERPLEXITY' && name !== 'STABILITY'))
    .describe('What to measure. By default, all but PERPLEXITY and STABILITY, which need further fits.'),
  ...measuringOptions,
});

export type EvaluationOptions = z.input<typeof evaluationOptions>;
export type EvaluationSettings = z.output<typeof evaluationOptions>;

/** One figure of an evaluation. */
export interface EvaluationScore {
  readonly metric: string;
  /** Null where the metric does not apply. */
  readonly value: number | null;
  /** Why it does not apply, or what it was measured on. */
  readonly note?: string;
  /** The topic that it is about, if only one. */
  readonly topic?: number;
  /** What was measured, where an evaluation compares several things. */
  readonly method?: string;
  /** The part of the data that it is about, if only one. */
  readonly group?: string;
}
