import { createHash } from 'node:crypto';
import type { Corpus } from '../../entities/corpus.js';
import type { Model } from '../../entities/model.js';
import { snapshotOf } from '../../storage/document-reader.js';
import type { Token } from '../../text/analyzer.js';
import { resolvePipeline, type PipelineInput } from '../../text/pipeline.js';
import { requireSuccess } from '../jobs.js';
import { Service } from '../service.js';
import type analyzeTask from './analyze-task.js';
import type { TermTable } from './term-table.js';
import type { default as vocabularyTask, VocabularyOrder } from './vocabulary-task.js';

const ANALYZE_TASK = new URL('./analyze-task.js', import.meta.url);
const VOCABULARY_TASK = new URL('./vocabulary-task.js', import.meta.url);

/** What pipelines make of texts and corpora. */
export class Vocabularies extends Service {
  async analyze(text: string, input?: PipelineInput, corpus?: Corpus): Promise<{ tokens: Token[] }> {
    const order = { text, analysis: resolvePipeline(input).analysis, snapshot: corpus && snapshotOf(corpus) };
    return { tokens: await this.app.threads.run<typeof analyzeTask>(ANALYZE_TASK, order) };
  }

  ofCorpus(corpus: Corpus, input?: PipelineInput): Promise<TermTable> {
    const order = { snapshot: snapshotOf(corpus), pipeline: resolvePipeline(input) };
    // A pipeline may hold long word lists, and the cache does not count the size of its keys.
    const digest = createHash('sha256').update(JSON.stringify(order)).digest('base64');
    return this.table(`${corpus.id} vocabulary ${digest}`, order);
  }

  ofModel(model: Model): Promise<TermTable> {
    requireSuccess(model);
    return this.table(`${model.id} vocabulary`, { model });
  }

  private table(key: string, order: VocabularyOrder): Promise<TermTable> {
    return this.app.cache.get(key, () => this.app.threads.run<typeof vocabularyTask>(VOCABULARY_TASK, order));
  }
}
