import { keptSpans } from '#dist/linguistics/token-filters';
import { Analyzer } from '#dist/text/analyzer';
import { countTerms } from '#dist/text/counter';
import { resolvePipeline } from '#dist/text/pipeline';
import { Vectorizer } from '#dist/text/vectorizer';

export const tokensOf = (text, pipeline) =>
  new Analyzer(resolvePipeline(pipeline).analysis, keptSpans).tokens(text);

export const termsOf = (text, pipeline) => tokensOf(text, pipeline).flatMap(({ term }) => term ?? []);

/** The vectorizer that a pipeline learns from texts, with their counts. */
export async function learnFrom(texts, input) {
  const pipeline = resolvePipeline(input);
  return Vectorizer.learn(
    await countTerms(texts, pipeline.analysis, undefined, keptSpans),
    pipeline,
    keptSpans,
  );
}
