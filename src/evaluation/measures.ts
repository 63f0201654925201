/** How each metric is taken from a model and a corpus. */
import { LatentError } from '../errors.js';
import { columnCounts, sum } from '../math/matrix.js';
import type { ModelDocument } from '../model/documents.js';
import { fitsLike } from '../model/fit.js';
import type { TokenStream } from '../model/token-stream.js';
import { leadingTopicOfEach, type TopicModel } from '../model/topic-model.js';
import type { PluginInput, RunContext } from '../plugins/contract.js';
import { scorePlugin, sliceInput } from '../plugins/host.js';
import { termWeights, weigh } from '../text/weighting.js';
import { agreement, type Agreement } from './agreement.js';
import { leadingTerms, npmi, umass } from './coherence.js';
import { diversity, exclusivity, separation } from './distinctness.js';
import { splitDocuments } from './held-out.js';
import { checkPairable, matchTopics } from '../model/matching.js';
import type { EvaluationScore, EvaluationSettings, Metric } from './metrics.js';
import {
  CORRELATED_TERMS,
  meanCorrelation,
  meanCosine,
  type PairMean,
  type TermMatrix,
} from './term-similarity.js';

/** Documents with their tokens under a model's analysis: all that metrics need, as plain data that many of them share. */
export interface TokenizedCorpus extends TokenStream {
  readonly documents: readonly (Exclude<ModelDocument, string> & { readonly tags?: readonly string[] })[];
}

type Figure = Omit<EvaluationScore, 'metric'>;

const notApplicable = (reason: string) => new LatentError('NOT_APPLICABLE', reason);

/** The mean, and then the value of each topic. */
const byTopic = (values: readonly number[]): Figure[] => [
  { value: sum(values) / values.length },
  ...values.map((value, topic) => ({ value, topic })),
];

function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}

/** A function for each metric. They share what they work out, and throw where a metric cannot be taken. */
export function measuresOf(
  model: TopicModel,
  corpus: TokenizedCorpus,
  settings: EvaluationSettings,
  context: RunContext,
): Record<Metric, () => Promise<Figure[]> | Figure[]> {
  const { signal } = context;
  const topics = once(() => leadingTerms(model, settings.topTerms));
  const read = once(() => model.read(corpus.documents, context));
  const input = async () => (await read()).input;
  const tagAgreement = once(() => agreeWithTags(model, corpus, input, context));

  const agreed = async (figure: 'nmi' | 'purity') => {
    const result = await tagAgreement();
    return [
      { value: result[figure], note: `Over the ${result.documents} documents with a tag and a topic.` },
    ];
  };
  const overPairs = async (measure: (source: TermMatrix) => Promise<PairMean>) => {
    const figures = [pairFigure(await measure(model.factors))];
    if (!settings.baselines) return figures;
    const { counts } = model.vectorizer.known((await read()).counts);
    const tfIdf = weigh(counts, 'ntn', termWeights('ntn', columnCounts(counts), counts.rows));
    figures.push({ ...pairFigure(await measure(counts)), method: 'COUNTS' });
    return [...figures, { ...pairFigure(await measure(tfIdf)), method: 'TF_IDF' }];
  };

  return {
    async SEPARATION() {
      checkPairable(model);
      return byTopic(await separation(model, corpus, settings, signal));
    },
    NPMI: () => byTopic(npmi(topics(), corpus, settings)),
    UMASS: () => byTopic(umass(topics(), corpus)),
    DIVERSITY: () => [{ value: diversity(topics()) }],
    EXCLUSIVITY: () => byTopic(exclusivity(model, topics())),
    async PERPLEXITY() {
      // One document is enough to learn whether the plugin has this score, before paying for a fit.
      await pluginScore('PERPLEXITY', model, sliceInput(await input(), 0, 1), context);
      return [await heldOutPerplexity(model, corpus, settings, context)];
    },
    async EXPLAINED_VARIANCE() {
      await pluginScore('EXPLAINED_VARIANCE', model, sliceInput(await input(), 0, 1), context);
      return [{ value: await pluginScore('EXPLAINED_VARIANCE', model, await input(), context) }];
    },
    NMI: () => agreed('nmi'),
    PURITY: () => agreed('purity'),
    STABILITY: async () => byTopic(await stability(model, corpus, settings.stabilityFits, context)),
    MEAN_COSINE: () => overPairs(meanCosine),
    MEAN_CORRELATION: () => overPairs((source) => meanCorrelation(source, settings.seed, signal)),
  };
}

function pairFigure({ value, terms, sampled }: PairMean): Figure {
  if (value === null) return { value, note: 'Fewer than two terms have rows that can be compared.' };
  return sampled
    ? { value, note: `Sampled: all pairs of ${CORRELATED_TERMS} of the ${terms} terms.` }
    : { value };
}

async function pluginScore(
  name: Metric,
  { plugin, data }: TopicModel,
  input: PluginInput,
  context: RunContext,
) {
  const scores = await scorePlugin(plugin, data.state, input, context);
  const score = scores.find(({ metric }) => metric === name);
  if (score) return score.value;
  const own = scores.map(({ metric }) => metric).join(' and ') || 'nothing';
  throw notApplicable(`${name} does not apply to ${plugin.name}, which scores texts by ${own}.`);
}

/** The model has seen the corpus, so it cannot be tested on it. A second fit that has seen only a part stands in. */
async function heldOutPerplexity(
  model: TopicModel,
  corpus: TokenizedCorpus,
  { heldOutShare, seed }: EvaluationSettings,
  context: RunContext,
): Promise<Figure> {
  const { training, heldOut } = splitDocuments(corpus, heldOutShare, seed);
  if (heldOut.length === 0)
    throw notApplicable('There are not two different documents, so none can be held out.');
  const pick = (rows: number[]) => rows.map((row) => corpus.documents[row]);
  const standIn = await (await fitsLike(model, pick(training), context))(model.data.options.seed);
  const { input } = await standIn.read(pick(heldOut), context);
  const value = await pluginScore('PERPLEXITY', standIn, input, context);
  if (value === null) throw notApplicable('The held-out documents have too few known terms to predict any.');
  const note = `On ${heldOut.length} held-out documents, by a fit of the other ${training.length} with ${input.columns} terms.`;
  return { value, note };
}

/** Each topic's mean similarity to its match in fits with the seeds that follow the model's. */
async function stability(model: TopicModel, corpus: TokenizedCorpus, fits: number, context: RunContext) {
  checkPairable(model);
  const similarities = new Array<number>(model.topicCount).fill(0);
  const fitWith = await fitsLike(model, corpus.documents, context);
  for (let fit = 1; fit <= fits; fit++) {
    const other = await fitWith((model.data.options.seed + fit) | 0);
    for (const { topic, similarity } of await matchTopics(model, other, context.signal))
      similarities[topic] += similarity / fits;
  }
  return similarities;
}

async function agreeWithTags(
  model: TopicModel,
  { documents }: TokenizedCorpus,
  input: () => Promise<PluginInput>,
  context: RunContext,
): Promise<Agreement> {
  const tags = documents.map(({ tags = [] }) => tags);
  if (!tags.some(({ length }) => length > 0)) throw notApplicable('No document has a tag.');
  const result = agreement(await leadingTopicOfEach(model.project(await input(), context)), tags);
  if (!result) throw notApplicable('No document with a tag has a term that the model knows.');
  return result;
}
