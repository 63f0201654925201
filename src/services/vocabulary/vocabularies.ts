import { createHash } from 'node:crypto';
import type { Corpus } from '../../entities/corpus.js';
import { JobStatus } from '../../entities/job.js';
import type { Model } from '../../entities/model.js';
import { snapshotOf } from '../../storage/snapshot.js';
import { resolvePipeline, type PipelineInput } from '../../text/pipeline.js';
import { Service } from '../service.js';
import analyzeTask, { type AnalyzedText } from './analyze-task.js';
import type { TermTable } from './term-table.js';
import vocabularyTask, { type VocabularyOrder } from './vocabulary-task.js';

/** A vocabulary, with an id that changes whenever its terms may. */
export type NamedTable = TermTable & { readonly id: string };

/** What pipelines make of texts and corpora. */
export class Vocabularies extends Service {
  analyze(text: string, input?: PipelineInput, corpus?: Corpus, signal?: AbortSignal): Promise<AnalyzedText> {
    const order = { text, analysis: resolvePipeline(input).analysis, snapshot: corpus && snapshotOf(corpus) };
    return this.app.threads.run(analyzeTask, order, { signal });
  }

  ofCorpus(corpus: Corpus, input?: PipelineInput, signal?: AbortSignal): Promise<NamedTable> {
    const order = { snapshot: snapshotOf(corpus), pipeline: resolvePipeline(input) };
    // A pipeline may hold long word lists, and the cache does not count the size of its keys.
    const digest = createHash('sha256').update(JSON.stringify(order)).digest('base64url');
    return this.table(corpus.id, `vocabulary:${digest}`, order, signal);
  }

  /** Null unless the model has succeeded. */
  async ofModel(model: Model, signal?: AbortSignal): Promise<NamedTable | null> {
    return model.status === JobStatus.SUCCEEDED
      ? this.table(model.id, 'vocabulary', { model }, signal)
      : null;
  }

  private async table(owner: string, name: string, order: VocabularyOrder, signal?: AbortSignal) {
    const load = () => this.app.threads.run(vocabularyTask, order, { signal });
    return { ...(await this.app.cache.get(`${owner} ${name}`, load)), id: `${owner}:${name}` };
  }
}
