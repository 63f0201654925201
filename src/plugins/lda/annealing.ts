/** The first sweeps sample with wider priors than the model's, so that terms change topics freely while those form. */
import { sum, type FitContext, type SparseMatrix } from '../../plugin.js';
import type { Priors } from './sampler.js';

/** A text of up to this many tokens, a sentence or two, is mostly about one thing. */
const SHORT_LENGTH = 25;

export interface Annealing {
  readonly sweeps: number;
  /** The priors with which an early sweep samples. */
  widen(priors: Priors, sweep: number): Priors;
}

export function annealingFor(
  matrix: SparseMatrix,
  topics: number,
  asked: number,
  context: FitContext,
): Annealing {
  const sweeps = Math.min(asked, Math.floor(context.maxIterations / 2));
  const tokens = sum(matrix.values);
  const meanLength = tokens / matrix.rows;
  if (context.documentTopics && meanLength > SHORT_LENGTH)
    return { sweeps: Math.floor(sweeps / 2), widen: (priors) => loosened(priors, meanLength) };
  // Heat would melt the topics of a warm start, or the clusters of short texts.
  if (context.start) return { sweeps: 0, widen: (priors) => priors };
  return {
    sweeps,
    widen: (priors, sweep) => heated(priors, 1 - sweep / sweeps, tokens / (topics * matrix.columns)),
  };
}

/** Priors that narrow to the true ones as `heat` falls from 1 to 0. The chain reaches a given likelihood sooner. */
function heated({ alpha, beta }: Priors, heat: number, meanCount: number): Priors {
  // A β near the mean count of a term in a topic loosens terms at any corpus size. An α below 0.03
  // hardly loosens documents, and one above 0.2 blurs the topics.
  const hotBeta = Math.min(Math.max(meanCount / 2, 0.1), 5);
  const towards = (prior: number, hot: number) => prior * Math.max(1, hot / prior) ** (heat ** 0.6);
  return {
    alpha: alpha.map((value) => towards(value, Math.min(Math.max(3 * value, 0.03), 0.2))),
    beta: towards(beta, hotBeta),
  };
}

/** At this many tokens, α weighs half as much as a document while it is loosened. Chosen on 20 Newsgroups. */
const HALF_LOOSE_LENGTH = 250;

/**
 * A start from clusters gives all of a document's words one topic. That suits a short text, but a long one has to shed
 * its general words, or they lead every topic. So α is widened, the more the longer the documents are.
 */
function loosened({ alpha, beta }: Priors, meanLength: number): Priors {
  const total = (meanLength * meanLength) / (meanLength + HALF_LOOSE_LENGTH);
  return { alpha: alpha.map((value) => Math.max(value, total / alpha.length)), beta };
}
