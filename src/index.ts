/** The library: text to topics with no server or database. Importing it starts nothing. */
export { z } from 'zod';

export { LatentError, type ErrorCode } from './errors.js';

export { fit, type FitInput, type RunOptions } from './model/fit.js';
export type { SimilarityMeasure } from './model/term-space.js';
export { leadingTopics, TopicModel } from './model/topic-model.js';
export type { FitReport, Mixture, ScoredTerm, Topic, WeightedTerm } from './model/topic-model.js';
export type { Trace, TraceStep } from './plugins/trace.js';
export type { PipelineInput } from './text/pipeline.js';

// For writing plugins.
export { denseMatrix, rowOf, transpose } from './math/matrix.js';
export type { DenseMatrix, Matrix, SparseMatrix } from './math/matrix.js';
export { multiply } from './math/products.js';
export { seededRandom } from './math/random.js';
export { sparseMatrix } from './math/sparse-builder.js';
export { checkPlugin, conformanceChecks } from './plugins/conformance.js';
export * from './plugins/contract.js';
export { lda } from './plugins/lda/lda.js';
export { lsa } from './plugins/lsa/lsa.js';
export { foldIn } from './plugins/mixture/fold-in.js';
export { perplexity } from './plugins/mixture/perplexity.js';
export { plsa } from './plugins/plsa/plsa.js';
