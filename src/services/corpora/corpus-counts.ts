import { contentOf } from '../../content.js';
import type { TaskContext } from '../../runtime/task.js';
import { countCorpus } from '../../model/counting.js';
import { documentPages } from '../../storage/document-reader.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { sql, type Connection, type Sql } from '../../storage/sql.js';
import type { Counts } from '../../text/counter.js';
import type { Analysis } from '../../text/pipeline.js';

/** The texts of a snapshot, a page at a time. The position of each is appended to `positions` as it is read. */
export async function* readTexts(
  connection: Connection,
  snapshot: Snapshot,
  positions: number[],
  condition?: Sql,
): AsyncGenerator<string[]> {
  for await (const page of documentPages<{ title: string | null; text: string }>(
    connection,
    snapshot,
    sql`title, text`,
    condition,
  )) {
    for (const { position } of page) positions.push(position);
    yield page.map(contentOf);
  }
}

/** The counts of a snapshot, and the position of each row's document. Later tasks on this thread reuse them. */
export function corpusCounts(
  { connection, cache, threads }: TaskContext,
  { corpusId, revision }: Snapshot,
  analysis: Analysis,
): Promise<{ counts: Counts; positions: Int32Array }> {
  return cache.atRevision(`${corpusId} counts ${JSON.stringify(analysis)}`, revision, async () => {
    const positions: number[] = [];
    const texts = readTexts(connection, { corpusId, revision }, positions);
    const counts = await countCorpus(texts, analysis, { threads });
    return { counts, positions: Int32Array.from(positions) };
  });
}
