import { z } from 'zod';
import { LatentError, type ErrorCode } from '../errors.js';
import { textsOf } from '../model/documents.js';
import { documentCount, readTokens } from '../model/token-stream.js';
import type { TopicModel } from '../model/topic-model.js';
import { parseOptions } from '../options.js';
import { pacer } from '../pacer.js';
import type { RunContext } from '../plugins/contract.js';
import { withThreads } from '../plugins/host.js';
import { measuresOf, type TokenizedCorpus } from './measures.js';
import {
  evaluationOptions,
  type EvaluationOptions,
  type EvaluationScore,
  type EvaluationSettings,
} from './metrics.js';

/** These say that one metric cannot be taken on this model or corpus. The others can still be. */
const obstacles: readonly ErrorCode[] = [
  'NOT_APPLICABLE',
  'LIMIT_EXCEEDED',
  'TOO_MANY_TOPICS',
  'EMPTY_VOCABULARY',
  'UNSUITABLE_WEIGHTS',
];

/** Scores a model on a corpus that its own analysis has read. `onProgress` gets the share of metrics done. */
export async function evaluateTokenized(
  model: TopicModel,
  corpus: TokenizedCorpus,
  settings: EvaluationSettings,
  { onProgress, ...context }: RunContext & { onProgress?(share: number): void },
): Promise<EvaluationScore[]> {
  if (documentCount(corpus) === 0)
    throw new LatentError('EMPTY_CORPUS', 'The corpus has no documents. Add some before evaluating.');
  const measures = measuresOf(model, corpus, settings, context);
  const metrics = [...new Set(settings.metrics)];
  const pace = pacer(context.signal);
  const scores: EvaluationScore[] = [];
  for (const [done, metric] of metrics.entries()) {
    await pace();
    try {
      for (const figure of await measures[metric]()) scores.push({ metric, ...figure });
    } catch (error) {
      if (!(error instanceof LatentError && obstacles.includes(error.code))) throw error;
      scores.push({ metric, value: null, note: error.message });
    }
    onProgress?.((done + 1) / metrics.length);
  }
  return scores;
}

const documentList = z.array(
  z.union([z.string(), z.looseObject({ text: z.string(), tags: z.array(z.string()).optional() })]),
);

/** Scores a model on the documents that it was fitted on, with no server or database. */
export async function evaluate(
  model: TopicModel,
  documents: Readonly<z.input<typeof documentList>>,
  options: EvaluationOptions = {},
  context: Partial<RunContext> = {},
): Promise<EvaluationScore[]> {
  const settings = parseOptions(evaluationOptions, options, 'options');
  const given = parseOptions(documentList, documents, 'documents');
  const tagged = given.map((document) =>
    typeof document === 'string' ? { text: document } : { ...document, tags: [...new Set(document.tags)] },
  );
  const stream = await readTokens(textsOf(tagged), model.vectorizer.pipeline.analysis, context.signal);
  return evaluateTokenized(model, { ...stream, documents: tagged }, settings, withThreads(context));
}
