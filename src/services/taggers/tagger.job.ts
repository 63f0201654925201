import type { Tagger } from '../../entities/tagger.js';
import { writeArtifact } from '../../storage/artifacts.js';
import { fitTaggerData } from '../../tagging/fit.js';
import { afterEncoding } from '../encoders/after-encoding.js';
import { defineJob } from '../job-kind.js';
import { POSITIONS_ARTIFACT, TAGGER_ARTIFACT, taggerPages } from './stored-tagger.js';

/** From stored text to a stored tagger. */
const taggerJob = defineJob<Tagger>('tagger', import.meta.url, async (order, context) => {
  const { connection, registry, threads, progress } = context;
  const plugin = registry.get(order.settings.topics.plugin);
  const encoder = registry.encoder(order.settings.encoder);
  const positions: number[] = [];
  async function* pages() {
    for await (const page of taggerPages(connection, order, { encoder })) {
      for (const { position, tags } of page) if (tags?.length) positions.push(position);
      yield page;
    }
  }
  const data = await fitTaggerData(pages(), order.settings, plugin, {
    threads,
    encoders: registry.encoders,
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
});

export default afterEncoding(taggerJob, ({ settings }) => settings.encoder, { taggedOnly: true });
