import type { Job } from '../../entities/job.js';
import { unfinished } from '../../runtime/queue.js';
import { allOf, sql, type Sql } from '../../storage/sql.js';
import { Service } from '../service.js';

/** A week of daily refits to go back to, and a day in which to notice that a replaced model is still wanted. */
const DEFAULT_KEPT = 7;
const GRACE = '1 day';

/** The jobs, called `later`, that have succeeded under the name of the row of `jobs` since it was made. */
const successors = sql`FROM jobs AS later
  WHERE (later.corpus_id, later.kind, later.name) = (jobs.corpus_id, jobs.kind, jobs.name)
    AND later.sequence > jobs.sequence AND later.status = 'SUCCEEDED'`;

const ID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}';
/** Once a job has finished, the model that it was made from is only its history. */
const ANCESTOR = `"(parent|warmStart)":(\\{"id":)?"${ID}`;

/** A job's settings name others by their ids. They are read as text, since jsonb refuses some strings. */
const isNamed = sql`id::text IN (
  SELECT (regexp_matches(CASE WHEN ${unfinished} THEN settings::text ELSE regexp_replace(settings::text, ${ANCESTOR}, '', 'g') END, ${ID}, 'g'))[1]
  FROM jobs)`;

/** A topic's name is the user's work, and this model may hold the only copy. */
const hasOwnLabels = sql`EXISTS (
  SELECT FROM jsonb_each(jobs.labels) AS own
  WHERE NOT EXISTS (SELECT ${successors} AND own.value IN (SELECT value FROM jsonb_each(later.labels))))`;

/**
 * Deletes models and taggers that a refit has replaced. It never takes one that the user kept, that an experiment,
 * evaluation or other job names, or that has a topic's name which no successor has.
 */
export class Retention extends Service {
  /** Deletes all but the latest `keep` under each name, and returns their ids. A `preview` only lists them. */
  prune(corpusId: string, { keep, preview }: { keep: number; preview: boolean }): Promise<string[]> {
    return this.deleteReplaced(
      sql`corpus_id = ${corpusId} AND (SELECT count(*) ${successors}) > ${keep}`,
      preview,
    );
  }

  /** What housekeeping does by itself. It leaves those that were made when all were kept. */
  async applyDefault(): Promise<void> {
    const settled = sql`later.finished_at < now() - ${GRACE}::interval`;
    await this.deleteReplaced(
      sql`NOT kept AND (SELECT count(*) ${successors}) > ${DEFAULT_KEPT} AND EXISTS (SELECT ${successors} AND ${settled})`,
    );
  }

  async keep(job: Job, kept: boolean): Promise<Job> {
    await this.app.database.query(sql`UPDATE jobs SET kept = ${kept} WHERE id = ${job.id}`);
    return job;
  }

  async areKept(ids: readonly string[]): Promise<boolean[]> {
    const kept = await this.app.database.query(sql`SELECT id FROM jobs WHERE id = ANY(${ids}) AND kept`);
    const found = new Set(kept.map(({ id }) => id));
    return ids.map((id) => found.has(id));
  }

  private async deleteReplaced(chosen: Sql, preview = false): Promise<string[]> {
    const { database, queue } = this.app;
    const isFree = allOf(
      sql`kind IN ('model', 'tagger') AND NOT ${unfinished} AND kept IS NOT TRUE AND parent_id IS NULL`,
      sql`NOT EXISTS (SELECT FROM jobs AS child WHERE child.parent_id = jobs.id)`,
      chosen,
      sql`NOT ${hasOwnLabels}`,
      sql`NOT (${isNamed})`,
    );
    const ids = (
      await database.query<{ id: string }>(sql`SELECT id FROM jobs WHERE ${isFree} ORDER BY sequence`)
    ).map(({ id }) => id);
    // Each is checked again as it goes, and alone, since its artifacts may be large.
    if (!preview) for (const id of ids) await queue.delete(sql`id = ${id} AND ${isFree}`);
    return ids;
  }
}
