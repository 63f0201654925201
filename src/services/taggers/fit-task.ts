import type { TaggerReport } from '../../entities/tagger.js';
import type { TaskContext } from '../../runtime/task.js';
import { fitTaggerData } from '../../tagging/fit.js';
import type { TaggerSettings } from '../../tagging/options.js';
import { writeArtifact, type ArtifactOwner } from '../../storage/artifacts.js';
import type { Snapshot } from '../../storage/document-reader.js';
import { POSITIONS_ARTIFACT, TAGGER_ARTIFACT, taggerPages } from './stored-tagger.js';

export interface TaggerOrder extends ArtifactOwner, Snapshot {
  readonly settings: TaggerSettings;
}

/** From stored text to a stored tagger. */
export default async function fitTask(order: TaggerOrder, context: TaskContext): Promise<TaggerReport> {
  const { connection, registry, threads, progress } = context;
  const plugin = registry.get(order.settings.topics.plugin);
  const positions: number[] = [];
  async function* pages() {
    for await (const page of taggerPages(connection, order)) {
      for (const { position, tags } of page) if (tags?.length) positions.push(position);
      yield page;
    }
  }
  const data = await fitTaggerData(pages(), order.settings, plugin, {
    threads,
    onProgress: progress,
  });
  await writeArtifact(connection, order, TAGGER_ARTIFACT, data);
  await writeArtifact(connection, order, POSITIONS_ARTIFACT, Int32Array.from(positions));
  const { tags, vectors } = data.examples;
  return {
    documents: tags.rows,
    validationDocuments: data.validationSize,
    tags: tags.columns,
    terms: vectors.columns,
    topics: data.model.options.topics,
  };
}
