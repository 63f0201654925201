import { documentCount, sampleOf, selectDocuments, type TokenizedCorpus } from '../../evaluation/corpus.js';
import { readTokens } from '../../evaluation/tokens.js';
import { contentOf } from '../../ingest/document.js';
import type { TaskContext } from '../../runtime/task.js';
import { documentPages, type Snapshot } from '../../storage/document-reader.js';
import { sql } from '../../storage/sql.js';
import type { Analysis } from '../../text/analysis.js';

export interface StoredCorpus extends TokenizedCorpus {
  /** The position of each document. */
  readonly positions: Int32Array;
}

/**
 * A snapshot as an analysis that has nothing left to learn reads it. Later tasks on this thread reuse it.
 * Metrics show no word, so terms stand in for their spellings.
 */
export function corpusTokens(
  { connection, cache }: TaskContext,
  { corpusId, revision }: Snapshot,
  analysis: Analysis,
): Promise<StoredCorpus> {
  return cache.atRevision(`${corpusId} tokens ${JSON.stringify(analysis)}`, revision, async () => {
    const [positions, tags]: [number[], string[][]] = [[], []];
    const texts: string[] | undefined = analysis.learned && [];
    async function* read() {
      type Row = { title: string | null; text: string; tags: string[] };
      for await (const page of documentPages<Row>(
        connection,
        { corpusId, revision },
        sql`title, text, tags`,
      )) {
        for (const row of page) {
          positions.push(row.position);
          tags.push(row.tags);
          texts?.push(contentOf(row));
        }
        yield page.map(contentOf);
      }
    }
    const stream = await readTokens(read(), analysis);
    return { ...stream, words: stream.terms, analysis, tags, texts, positions: Int32Array.from(positions) };
  });
}

export async function sampleCorpus(corpus: StoredCorpus, size: number, seed: number): Promise<StoredCorpus> {
  const documents = sampleOf(documentCount(corpus), size, seed);
  const positions = Int32Array.from(documents, (document) => corpus.positions[document]);
  return { ...(await selectDocuments(corpus, documents)), positions };
}
