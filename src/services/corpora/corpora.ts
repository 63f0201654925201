import { randomUUID } from 'node:crypto';
import { In, IsNull, Not } from 'typeorm';
import { z } from 'zod';
import { Corpus } from '../../entities/corpus.js';
import { LatentError, quote } from '../../errors.js';
import { metadataInput } from '../../ingest/document.js';
import { optionGroup } from '../../options.js';
import { codeOf, UNIQUE_VIOLATION } from '../../storage/failures.js';
import type { Listing } from '../../storage/paging.js';
import { sql } from '../../storage/sql.js';
import { Housekeeping } from '../housekeeping.js';
import { entityName, isUuid } from '../names.js';
import { Service } from '../service.js';

/** The row of a corpus is read for most requests, so it must stay small. */
const MAX_METADATA_LENGTH = 100_000;

const description = z.string().max(10_000).nullable().optional().describe('Your own note on the corpus.');

export const createCorpusInput = optionGroup('CreateCorpusInput', 'A new, empty corpus.', {
  name: entityName.describe('What the corpus is addressed by.'),
  description,
});

export const updateCorpusInput = optionGroup(
  'UpdateCorpusInput',
  'Changes to a corpus. What is left out stays.',
  {
    name: entityName.optional().describe('Its new name.'),
    description,
    metadata: metadataInput
      .refine(
        (value) => JSON.stringify(value).length <= MAX_METADATA_LENGTH,
        `the limit is ${MAX_METADATA_LENGTH} characters of JSON`,
      )
      .nullable()
      .optional()
      .describe('A JSON object that your programs keep with the corpus. It replaces the older one whole.'),
  },
);

export class Corpora extends Service {
  private readonly repository = this.app.database.orm.getRepository(Corpus);
  private readonly housekeeping = this.app.use(Housekeeping);

  async create(input: z.output<typeof createCorpusInput>): Promise<Corpus> {
    const id = randomUUID();
    const empty = { revision: 0, documentCount: 0, nextPosition: 0 };
    await unique(input.name, this.repository.insert({ id, ...input, ...empty }));
    return this.repository.findOneByOrFail({ id });
  }

  /** The corpus of this name, created if there is none, even if another request is creating it too. */
  async ensure(name: string): Promise<{ corpus: Corpus; created: boolean }> {
    const inserted = await this.app.database.query(
      sql`INSERT INTO corpora (id, name) VALUES (${randomUUID()}, ${name}) ON CONFLICT (name) DO NOTHING RETURNING id`,
    );
    return { corpus: await this.named(name), created: inserted.length > 0 };
  }

  /** Takes back the creation of a corpus, unless it has meanwhile been given documents or jobs. */
  async deleteIfUnused({ id }: Corpus): Promise<void> {
    const deleted = await this.app.database.query(
      sql`UPDATE corpora SET name = NULL
          WHERE id = ${id} AND revision = 0 AND NOT EXISTS (SELECT FROM jobs WHERE corpus_id = ${id}) RETURNING id`,
    );
    if (deleted.length > 0) await this.housekeeping.clearCorpus(id);
  }

  async byIds(ids: readonly string[]): Promise<(Corpus | undefined)[]> {
    const corpora = await this.repository.findBy({ id: In(ids.filter(isUuid)), name: Not(IsNull()) });
    const found = new Map(corpora.map((corpus) => [corpus.id, corpus]));
    return ids.map((id) => found.get(id));
  }

  async find(name: string): Promise<Corpus | undefined> {
    return (await this.repository.findBy({ name }))[0];
  }

  async named(name: string): Promise<Corpus> {
    const corpus = await this.find(name);
    if (corpus) return corpus;
    throw new LatentError(
      'NOT_FOUND',
      `There is no corpus named ${quote(name)}. Create it, or import a file into it.`,
    );
  }

  listing(): Listing<Corpus> {
    return { entity: Corpus, table: sql`corpora`, where: sql`name IS NOT NULL`, key: sql`sequence` };
  }

  async update(name: string, changes: z.output<typeof updateCorpusInput>): Promise<Corpus> {
    const { id } = await this.named(name);
    await unique(changes.name, this.repository.update({ id, name }, { name, ...changes }));
    return this.named(changes.name ?? name);
  }

  /** The corpus is gone once it has lost its name. Should the clearing be interrupted, housekeeping finishes it. */
  async delete(name: string): Promise<string> {
    const { id } = await this.named(name);
    await this.app.database.query(sql`UPDATE corpora SET name = NULL WHERE id = ${id}`);
    await this.housekeeping.clearCorpus(id);
    return id;
  }
}

async function unique(name: string | undefined, write: Promise<unknown>): Promise<void> {
  try {
    await write;
  } catch (error) {
    if (codeOf(error) !== UNIQUE_VIOLATION) throw error;
    throw new LatentError(
      'ALREADY_EXISTS',
      `There is already a corpus named ${quote(name)}. Choose another name.`,
    );
  }
}
