import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { isFinished, JobStatus, type Job } from '../../entities/job.js';
import { INPUT_ATTEMPT } from '../../storage/artifacts.js';
import { documentBytes, erased, visibleIn } from '../../storage/snapshot.js';
import { ofDocuments } from '../../storage/encoder-vectors.js';
import { joinSql, query, sql, type Connection } from '../../storage/sql.js';
import { columnsOf, dumpRows, type Column, type DumpedRows } from '../../storage/table-dump.js';
import { Service } from '../service.js';
import { packArchive, TABLES, type Page, type Table } from './archive.js';

type Columns = Record<Table, Column[]>;

/** The small tables at one moment. They say which rows of the large ones belong to that moment. */
interface Catalog {
  readonly pages: Page[];
  readonly corpora: { id: string; revision: number }[];
  readonly jobs: Job[];
}

const liveCorpora = sql`SELECT * FROM corpora WHERE name IS NOT NULL`;
const liveJobs = sql`SELECT * FROM jobs WHERE corpus_id IS NULL OR corpus_id IN (SELECT id FROM corpora WHERE name IS NOT NULL)`;

const smallTables: [Table, DumpedRows][] = [
  ['api_keys', { rows: sql`SELECT * FROM api_keys`, key: sql`hash`, bytes: sql`200` }],
  ['corpora', { rows: liveCorpora, key: sql`sequence`, bytes: sql`200` }],
  [
    'jobs',
    {
      rows: liveJobs,
      key: sql`sequence`,
      bytes: sql`(length(settings::text) + coalesce(length(result::text), 0))`,
    },
  ],
];

export class Backup extends Service {
  /** Writes everything as it is at one moment, while other requests and jobs go on. */
  write(destination: Writable): Promise<void> {
    const { database } = this.app;
    return database.betweenBackups(async () => {
      const columns = {} as Columns;
      for (const table of TABLES) columns[table] = await columnsOf(database.pool, table);
      const send = (connection: Connection, catalog: Catalog) =>
        pipeline(packArchive(pagesOf(connection, columns, catalog)), destination);
      const mode = sql`ISOLATION LEVEL REPEATABLE READ READ ONLY`;
      // A transaction stops the embedded database for all others, so there it covers only the catalog.
      if (database.embedded)
        return send(
          database.pool,
          await database.transaction((connection) => readCatalog(connection, columns), mode),
        );
      return database.transaction(
        async (connection) => send(connection, await readCatalog(connection, columns)),
        mode,
      );
    });
  }
}

async function readCatalog(connection: Connection, columns: Columns): Promise<Catalog> {
  const pages: Page[] = [];
  for (const [table, selection] of smallTables)
    for await (const rows of dumpRows(connection, columns[table], selection)) pages.push([table, rows]);
  return {
    pages,
    corpora: await query(connection, sql`SELECT id, revision FROM (${liveCorpora}) AS live`),
    jobs: await query(
      connection,
      sql`SELECT id, attempt, status, corpus_id AS "corpusId", revision FROM (${liveJobs}) AS live`,
    ),
  };
}

async function* pagesOf(connection: Connection, columns: Columns, catalog: Catalog): AsyncGenerator<Page> {
  yield* catalog.pages;
  for (const [table, selection] of largeTables(columns, catalog))
    for await (const rows of dumpRows(connection, columns[table], selection)) yield [table, rows];
}

function* largeTables({ documents }: Columns, { corpora, jobs }: Catalog): Generator<[Table, DumpedRows]> {
  for (const { id, revision } of corpora) {
    // Versions that are gone are needed only by jobs that will start again. The others go in as empty rows.
    const unfinished = jobs.filter((job) => job.corpusId === id && !isFinished(job));
    const revisions = new Set([revision, ...unfinished.flatMap((job) => job.revision ?? [])]);
    const isRead = joinSql(
      [...revisions].map((read) => visibleIn({ corpusId: id, revision: read })),
      'OR',
    );
    const fields = documents.map(({ name }) => {
      const column = name.render([]);
      if (column in erased)
        return sql`CASE WHEN ${isRead} THEN ${name} ELSE ${erased[column]} END AS ${name}`;
      // A version that was replaced after this revision is still the current one in the backup.
      if (column.startsWith('removed_'))
        return sql`CASE WHEN removed_in <= ${revision} THEN ${name} END AS ${name}`;
      return name;
    });
    const rows = sql`SELECT ${joinSql(fields, ',')} FROM documents WHERE corpus_id = ${id} AND added_in <= ${revision}`;
    yield ['documents', { rows, key: sql`position, added_in`, bytes: documentBytes }];
    const vectors = sql`SELECT * FROM encoder_vectors WHERE corpus_id = ${id} AND ${ofDocuments(sql`(${isRead})`)}`;
    yield [
      'encoder_vectors',
      { rows: vectors, key: sql`position, hash, encoder`, bytes: sql`length(bytes)` },
    ];
  }
  // A job that has not finished will start again, so it needs only its input.
  for (const job of jobs) {
    const steps = sql`SELECT * FROM trace_steps WHERE job_id = ${job.id}`;
    if (isFinished(job)) yield ['trace_steps', { rows: steps, key: sql`iteration`, bytes: sql`200` }];
    const attempts =
      job.status === JobStatus.SUCCEEDED
        ? [job.attempt, INPUT_ATTEMPT]
        : isFinished(job)
          ? []
          : [INPUT_ATTEMPT];
    for (const attempt of attempts) {
      const chunks = sql`SELECT * FROM artifact_chunks WHERE job_id = ${job.id} AND attempt = ${attempt}`;
      yield ['artifact_chunks', { rows: chunks, key: sql`name, ordinal`, bytes: sql`length(bytes)` }];
    }
  }
}
