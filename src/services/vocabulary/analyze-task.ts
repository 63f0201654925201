import { LatentError } from '../../errors.js';
import { defineTask } from '../../runtime/task.js';
import { keptSpans } from '../../linguistics/token-filters.js';
import type { Snapshot } from '../../storage/snapshot.js';
import type { Analysis } from '../../text/analysis.js';
import { Analyzer, type Token } from '../../text/analyzer.js';
import { needsLanguages } from '../../text/languages/usage.js';
import { learn, needsLearning } from '../../text/learning.js';
import { preparedCorpus } from '../models/prepared-corpus.js';

/** N-grams make many tokens of few characters. */
const MAX_TOKENS = 200_000;

export interface AnalyzeOrder {
  readonly text: string;
  readonly analysis: Analysis;
  /** Where languages, words and phrases are learned from. By default, each line of the text is a document. */
  readonly snapshot?: Snapshot;
}

export interface AnalyzedText {
  readonly tokens: readonly Token[];
  readonly languages: readonly string[];
}

/** Loading a dictionary or a tagger takes too long for the request thread, however short the text. */
export default defineTask(
  import.meta.url,
  async ({ text, analysis, snapshot }: AnalyzeOrder, context): Promise<AnalyzedText> => {
    if (needsLearning(analysis) || needsLanguages(analysis)) {
      analysis = snapshot
        ? (await preparedCorpus(context, snapshot, { pipeline: { analysis } })).documents.analysis
        : await learn(text.match(/.+/g) ?? [], analysis, undefined, keptSpans);
    }
    const tokens = new Analyzer(analysis, keptSpans).tokens(text);
    if (tokens.length <= MAX_TOKENS) return { tokens, languages: analysis.languages ?? [] };
    const message = `The text has ${tokens.length} tokens, and the limit is ${MAX_TOKENS}. Analyze it in parts.`;
    throw new LatentError('LIMIT_EXCEEDED', message);
  },
);
