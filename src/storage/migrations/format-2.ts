import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Database format 2. Its new columns are nullable, so that no table is rewritten and a backup of format 1 fits. */
export class Format2 implements MigrationInterface {
  readonly name = 'Format1799020800000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE documents
        -- The name of the file that brought the document: empty if none did, and null if it is of format 1.
        ADD file text COLLATE "C",
        -- The hash of the row that it was last imported from, where that is not its own.
        ADD row_hash text COLLATE "C",
        -- Values stay uncompressed, so that their stored size says how much memory reading them takes.
        ALTER metadata SET STORAGE EXTERNAL,
        ALTER tags SET STORAGE EXTERNAL;
      UPDATE documents SET metadata = metadata::text::jsonb, tags = tags::text::text[]
        WHERE pg_column_compression(metadata) IS NOT NULL OR pg_column_compression(tags) IS NOT NULL;
      CREATE INDEX documents_of_format_1 ON documents (corpus_id, octet_length(text), left(text, 32))
        WHERE file IS NULL AND key ~ '^[0-9a-f]{24}(-[0-9]+)?$';

      ALTER TABLE corpora ADD metadata jsonb;

      -- Whether the user wants the job kept once it is replaced. Null for one made when all were kept.
      ALTER TABLE jobs ADD kept boolean;
      ALTER TABLE jobs ALTER kept SET DEFAULT false;

      CREATE TABLE derived (
        id uuid PRIMARY KEY,
        corpus_id uuid NOT NULL REFERENCES corpora ON DELETE CASCADE,
        job_id uuid REFERENCES jobs ON DELETE CASCADE,
        key text COLLATE "C" NOT NULL,
        revision integer NOT NULL,
        -- Null until all its chunks are stored.
        size bigint,
        used_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX derived_by_key ON derived (corpus_id, key);
      CREATE INDEX derived_by_job ON derived (job_id);

      -- No foreign key: housekeeping deletes the chunks that have lost their owner, in short steps.
      CREATE TABLE derived_chunks (
        derived_id uuid NOT NULL,
        ordinal integer NOT NULL,
        bytes bytea NOT NULL,
        PRIMARY KEY (derived_id, ordinal)
      );
      ALTER TABLE derived_chunks ALTER bytes SET STORAGE EXTERNAL;

      -- What an encoder made of the version of a document that has this position and hash.
      CREATE TABLE encoder_vectors (
        corpus_id uuid NOT NULL,
        position integer NOT NULL,
        hash text COLLATE "C" NOT NULL,
        encoder text COLLATE "C" NOT NULL,
        bytes bytea NOT NULL,
        PRIMARY KEY (corpus_id, position, hash, encoder)
      );
      ALTER TABLE encoder_vectors ALTER bytes SET STORAGE EXTERNAL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE encoder_vectors, derived_chunks, derived;
      ALTER TABLE jobs DROP kept;
      ALTER TABLE corpora DROP metadata;
      ALTER TABLE documents DROP file, DROP row_hash;
    `);
  }
}
