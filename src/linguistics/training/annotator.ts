import { z } from 'zod';
import { decodeArtifact, encodeArtifact } from '../../artifact.js';
import { LatentError } from '../../errors.js';
import { optionGroup, parseOptions } from '../../options.js';
import { pacer } from '../../pacer.js';
import { parsePattern } from '../facts/elements.js';
import { Reader, type Skills } from '../reader.js';
import { rulesInput, type Rules } from '../rules.js';
import { readExamples, type LabelledData } from './data.js';
import { entities } from './entity-tagger.js';
import { hmm } from './hmm-tagger.js';
import type { AnnotatorKind, TrainingContext } from './kind.js';
import { languageModel } from './language-model.js';
import { scoreRules } from './rule-scores.js';
import { senses } from './sense-classifier.js';
import { sentiment } from './sentiment-classifier.js';
import { likelihoodOf, sentenceTokens } from './sequences.js';

const kinds = { hmm, entities, senses, sentiment, languageModel };
type Trainable = keyof typeof kinds;
const kindOf = (name: Trainable) => kinds[name] as AnnotatorKind<unknown, unknown, unknown>;

export const annotatorAlgorithm = optionGroup('AnnotatorAlgorithmInput', 'What to train. Give exactly one.', {
  hmm: hmm.options.optional(),
  entities: entities.options.optional(),
  senses: senses.options.optional(),
  sentiment: sentiment.options.optional(),
  languageModel: languageModel.options.optional(),
  rules: rulesInput.optional(),
});

export interface TrainingInput extends Partial<LabelledData> {
  readonly algorithm: z.input<typeof annotatorAlgorithm>;
}

export interface TrainingOptions {
  readonly signal?: AbortSignal;
  /** Gets the share of the work that is done. */
  onProgress?(share: number): void;
}

export interface AnnotatorData {
  readonly annotator: Trainable | 'rules';
  readonly exampleCount: number;
  readonly state: unknown;
}

function contextOf({ signal, onProgress }: TrainingOptions): TrainingContext {
  const pace = pacer(signal);
  let reported = 0;
  return {
    step(progress = 0) {
      if (progress >= reported + 0.01) onProgress?.((reported = progress));
      return pace();
    },
  };
}

/** The one algorithm that `input` names, with its options settled. Refuses whatever shows without reading the data. */
export function planTraining({ algorithm, data, format }: TrainingInput) {
  const given = Object.entries(parseOptions(annotatorAlgorithm, algorithm, 'algorithm')).filter(
    ([, options]) => options,
  );
  const names = Object.keys(annotatorAlgorithm.shape).join(', ');
  if (given.length !== 1)
    throw new LatentError('BAD_INPUT', `algorithm names ${given.length} algorithms. Give one of ${names}.`);
  const [kind, options] = given[0] as [AnnotatorData['annotator'], object];
  if (kind === 'rules') {
    if (data)
      throw new LatentError(
        'BAD_INPUT',
        'Rules are saved as they are, and learn from no data. Leave data out.',
      );
    for (const { pattern } of (options as Rules).patterns) parsePattern(pattern);
  } else if (typeof data !== 'string' || !format)
    throw new LatentError(
      'BAD_INPUT',
      `The algorithm ${kind} learns from examples. Give data and its format.`,
    );
  return { kind, options };
}

const examplesOf = (kind: Trainable, data: LabelledData, context: TrainingContext) =>
  readExamples(data, kindOf(kind).example, context.step);

export async function trainAnnotator(
  input: TrainingInput,
  run: TrainingOptions = {},
): Promise<TrainedAnnotator> {
  const { kind, options } = planTraining(input);
  if (kind === 'rules') return new TrainedAnnotator({ annotator: kind, exampleCount: 0, state: options });
  const context = contextOf(run);
  const examples = await examplesOf(kind, input as LabelledData, context);
  const state = await kindOf(kind).train(examples, options, context);
  return new TrainedAnnotator({ annotator: kind, exampleCount: examples.length, state });
}

/** A trained tagger, classifier or language model, or a saved set of rules. `annotate` takes it. */
export class TrainedAnnotator {
  readonly kind: AnnotatorData['annotator'];
  readonly exampleCount: number;
  readonly labels: readonly string[];
  readonly skills: Skills;

  constructor(readonly data: AnnotatorData) {
    const { annotator: kind, state } = data;
    this.kind = kind;
    this.exampleCount = data.exampleCount;
    this.labels = kind === 'rules' ? [] : kindOf(kind).labels(state);
    this.skills = kind === 'rules' ? { rules: state as Rules } : kindOf(kind).skills(state);
  }

  static load(bytes: Uint8Array): TrainedAnnotator {
    const data = decodeArtifact<AnnotatorData>(bytes);
    if (!data?.annotator) throw new LatentError('BAD_FILE', 'This artifact is not an annotator.');
    return new TrainedAnnotator(data);
  }

  save(): Uint8Array {
    return Buffer.concat(encodeArtifact(this.data));
  }

  /** Scores on labelled data of the form that it was trained on. Rules take entities, word classes or sentiment. */
  async evaluate(
    data: LabelledData,
    run: TrainingOptions = {},
  ): Promise<{ metric: string; value: number | null }[]> {
    const { kind } = this;
    const context = contextOf(run);
    const scores =
      kind === 'rules'
        ? await scoreRules(new Reader({ annotators: [this] }), data, context)
        : await kindOf(kind).evaluate(this.data.state, await examplesOf(kind, data, context), context);
    return Object.entries(scores).map(([metric, value]) => ({ metric, value }));
  }

  /** The natural logarithm of the probability of the sentences of `text`, and the perplexity per token. */
  async likelihood(text: string, run: TrainingOptions = {}) {
    const { logProbability } = this.skills;
    if (!logProbability) throw this.cannot('give probabilities of texts', 'hmm or languageModel');
    return likelihoodOf(sentenceTokens(text), logProbability, contextOf(run));
  }

  /** The likeliest words to follow the last sentence of `text`. `</s>` is the end of the sentence. */
  nextWords(text: string, count = 10): { word: string; probability: number }[] {
    const { nextWords } = this.skills;
    if (!nextWords) throw this.cannot('predict words', 'languageModel');
    return nextWords([...sentenceTokens(text.slice(-1000))].at(-1) ?? [], count);
  }

  private cannot(what: string, remedy: string): LatentError {
    return new LatentError(
      'NOT_APPLICABLE',
      `An annotator of the kind ${this.kind} cannot ${what}. Use ${remedy}.`,
    );
  }
}
