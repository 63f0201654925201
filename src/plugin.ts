/** `latentql/plugin`: the kit that plugins are written with. The built-in plugins import nothing else. */
export { z } from 'zod';

export { LatentError } from './errors.js';
export { choice } from './options.js';
export { pacer } from './pacer.js';
export * from './plugins/contract.js';

// Matrices and random numbers.
export * from './math/matrix.js';
export { multiply } from './math/products.js';
export * from './math/random.js';
export { bisect, topIndices } from './math/ranking.js';
export { SparseBuilder, sparseMatrix } from './math/sparse-builder.js';
export { truncatedSvd } from './math/svd/svd.js';

// For models in which a document is a mixture of distributions over the terms.
export { foldIn, type MixtureModel } from './plugins/mixture/fold-in.js';
export { ownLikelihood } from './plugins/mixture/own-likelihood.js';
export { perplexity } from './plugins/mixture/perplexity.js';

// For models in which a document belongs to a cluster.
export { clusterDocuments } from './plugins/clustering/clustering.js';
export { centreOf, MeaningScorer, meaningsOf, meaningSums } from './plugins/clustering/meanings.js';
export * from './plugins/clustering/profiles.js';
export { pinnedDocuments } from './plugins/clustering/seeding.js';

// WebAssembly kernels, and the threads that run them.
export { padRows, shardCount, unpadRows } from './math/products.js';
export { Kernel, padded, threadsFor, type Workspace } from './math/workspace.js';
