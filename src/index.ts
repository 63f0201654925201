/** The library: text to topics with no server or database. Importing it starts nothing. */
export { z } from 'zod';

export { LatentError, type ErrorCode } from './errors.js';

export { editTopics } from './editing/edit-topics.js';
export type { TopicEdits } from './editing/edits.js';
export type { Documents, DocumentSource, ModelDocument } from './model/documents.js';
export { fit, refit, type LibraryOptions, type RunOptions } from './model/fit.js';
export { type FitInput } from './model/settings.js';
export { cutPassages } from './model/passages.js';
export type { RefitChanges } from './model/refit.js';
export { copyGroups, findRepetition } from './model/repetition.js';
export type { Remark } from './model/report.js';
export type { SimilarityMeasure } from './model/term-space.js';
export { leadingTopics, TopicModel } from './model/topic-model.js';
export type { FitReport, Mixture, ScoredTerm, Topic, WeightedTerm } from './model/topic-model.js';
export type { Trace, TraceStep } from './plugins/trace.js';
export type { PipelineInput } from './text/pipeline.js';
export type { SeedTopic } from './model/guidance.js';

// Pretrained encoders.
export type { Encoder, TextEncoder } from './encoders/contract.js';
export { openEncoder } from './encoders/sources.js';

// The pipeline on its own.
export { keptSpans } from './linguistics/token-filters.js';
export { Analyzer, type Token } from './text/analyzer.js';
export { countTerms, type Counts } from './text/counter.js';
export { pipelineAsInput, resolvePipeline, type Pipeline } from './text/pipeline.js';
export { Vectorizer, type Vocabulary } from './text/vectorizer.js';

// Search and tags.
export { Hit } from './search/hit.js';
export type { IgnoredPart } from './search/ignored.js';
export type { SearchMethod } from './search/ranker.js';
export { rerank, type RerankCandidate, type RerankOptions, type Reranked } from './search/rerank.js';
export {
  SearchIndex,
  type SearchDocument,
  type SearchOptions,
  type SearchSummary,
} from './search/search-index.js';
export { findSenses, type Sense, type Senses } from './search/senses.js';
export type { Highlight, Snippet } from './search/snippet.js';
export type { TaggedDocument, Question } from './tagging/documents.js';
export { fitTagger } from './tagging/fit.js';
export type { TaggerInput, SuggestOptions, TagMethod } from './tagging/options.js';
export { Tagger, type Suggestion } from './tagging/tagger.js';

// Evaluation.
export { npmi, umass, leadingTerms } from './evaluation/coherence.js';
export { evaluate } from './evaluation/evaluate.js';
export type { EvaluationScore, EvaluationOptions, Metric } from './evaluation/metrics.js';
export { scoreSearch, type JudgedQuery, type SearchScore, type SearchScoring } from './evaluation/search.js';
export { scoreTagger } from './evaluation/tagging.js';
export { tokenStream, readTokens } from './model/token-stream.js';

// Topic analytics.
export { compareModels, type Comparison } from './analytics/comparison.js';
export { DocumentAnalytics, type Prevalence, type DocumentPoint } from './analytics/document-analytics.js';
export type { AnalyzedDocument } from './analytics/collection.js';
export type { Effect, EffectOptions } from './analytics/effects/effects.js';
export type { Trends } from './analytics/effects/trends.js';
export type { EmergingTopic } from './analytics/emerging.js';
export { extendModel } from './analytics/extension.js';
export type { GroupTermOptions, GroupTerms } from './analytics/group-terms.js';
export { reconstructedTerms } from './analytics/reconstruction.js';
export { htmlReport, type ReportOptions } from './analytics/report/report.js';
export { exportDocuments } from './analytics/tables/formats.js';
export type { TimeInterval } from './analytics/groups.js';
export { ldavisJson } from './analytics/ldavis.js';
export type { RankedTerm, TermOptions } from './analytics/term-ranking.js';
export { TopicAnalytics, type TopicCluster } from './analytics/topic-analytics.js';
export type { Labels } from './model/labels.js';
export type { TopicToken } from './model/token-topics.js';

// Language analysis.
export { annotate, Reader, type Annotation, type AnnotateOptions } from './linguistics/reader.js';
export type { RulesInput } from './linguistics/rules.js';
export { LexiconGrower } from './linguistics/sentiment/growth.js';
export { Terminology } from './linguistics/terminology.js';
export { trainAnnotator, TrainedAnnotator, type TrainingInput } from './linguistics/training/annotator.js';

// For writing plugins. `latentql/plugin` has the whole kit.
export { denseMatrix, rowOf, transpose } from './math/matrix.js';
export type { DenseMatrix, Matrix, SparseMatrix } from './math/matrix.js';
export { multiply } from './math/products.js';
export { seededRandom } from './math/random.js';
export { sparseMatrix } from './math/sparse-builder.js';
export { clusters } from './plugins/clusters/clusters.js';
export { checkPlugin, conformanceChecks } from './plugins/conformance.js';
export * from './plugins/contract.js';
export { lda } from './plugins/lda/lda.js';
export { lsa } from './plugins/lsa/lsa.js';
export { foldIn } from './plugins/mixture/fold-in.js';
export { perplexity } from './plugins/mixture/perplexity.js';
export { plsa } from './plugins/plsa/plsa.js';
