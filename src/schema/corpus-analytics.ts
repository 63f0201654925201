import type { Model } from '../entities/model.js';
import { Analytics } from '../services/analytics/analytics.js';
import type { CorpusAnalytics } from '../services/analytics/corpus-analytics.js';
import type { Context } from './context.js';

/** What a model says of its corpus as that is now. */
export async function corpusAnalytics(context: Context, model: Model): Promise<CorpusAnalytics> {
  const { revision } = await context.corpusOf(model);
  return context.app.use(Analytics).ofCorpus(model, revision);
}
