import { recordedEncoder } from '../../encoders/choice.js';
import type { EncodingSettings } from '../../entities/encoding.js';
import { defineTask } from '../../runtime/task.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { sql } from '../../storage/sql.js';
import { modelPages, unencoded } from './stored-vectors.js';

/** Encodes and stores a share of a corpus. Run again, it goes on from what is stored. */
export default defineTask(
  import.meta.url,
  async (
    { snapshot, first, last, documents, ...share }: EncodingSettings & { snapshot: Snapshot },
    context,
  ) => {
    const encoder = recordedEncoder(context.registry.encoders, share.encoder);
    const unseen = sql`position BETWEEN ${first} AND ${last} AND ${unencoded(share)}`;
    let done = 0;
    for await (const page of modelPages(context, snapshot, { encoder }, unseen))
      context.progress((done += page.length) / documents);
  },
);
