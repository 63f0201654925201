import { z } from 'zod';
import { encodeArtifact } from '../../artifact.js';
import type { Model } from '../../entities/model.js';
import { LatentError, quote } from '../../errors.js';
import { ldavisJson } from '../../analytics/ldavis.js';
import { termOptions } from '../../analytics/term-ranking.js';
import type { TopicModel } from '../../model/topic-model.js';
import { parseOptions } from '../../options.js';
import { pacer } from '../../pacer.js';
import { snapshotOf, type Snapshot } from '../../storage/document-reader.js';
import { Corpora } from '../corpora/corpora.js';
import { Evaluations } from '../evaluations/evaluations.js';
import { findModel } from '../models/find-model.js';
import { Models } from '../models/models.js';
import { Service } from '../service.js';
import { matrixMarket } from './matrix-market.js';
import type matrixTask from './matrix-task.js';
import { toCsv, toJsonLines, type Table } from './table.js';
import { mixturesTable, scoresTable, topicsTable, vocabularyTable } from './tables.js';

const MATRIX_TASK = new URL('./matrix-task.js', import.meta.url);

type Pieces = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

export interface ExportRequest {
  readonly corpus: string;
  /** The name or id of the model. */
  readonly model: string;
  /** Such as `topics.csv`. */
  readonly file: string;
  /** Options as an address gives them. */
  readonly query: object;
  readonly signal: AbortSignal;
}

interface Source extends Pick<ExportRequest, 'query' | 'signal'> {
  readonly model: Model;
  readonly fitted: TopicModel;
  readonly snapshot: Snapshot;
}

interface Format {
  readonly type: string;
  write(source: Source): Pieces | Promise<Pieces>;
}

const numeric = (schema: z.ZodType<number, unknown>) =>
  z.preprocess((text) => (text === undefined ? text : Number(text)), schema);
const { ranking, lambda, exclusivity } = termOptions.shape;
const topicsQuery = z.strictObject({
  first: numeric(z.int().min(1).max(10_000).default(20)),
  ranking,
  lambda: numeric(lambda),
  exclusivity: numeric(exclusivity),
});

const inBothFormats = (
  name: string,
  table: (source: Source) => Table | Promise<Table>,
): [string, Format][] => [
  [`${name}.csv`, { type: 'text/csv', write: async (source) => toCsv(await table(source)) }],
  [
    `${name}.jsonl`,
    { type: 'application/x-ndjson', write: async (source) => toJsonLines(await table(source)) },
  ],
];

export class Exports extends Service {
  private readonly formats = new Map<string, Format>([
    ...inBothFormats('topics', ({ model, fitted, query }) =>
      topicsTable(model, fitted, parseOptions(topicsQuery, { ...query }, 'query')),
    ),
    ...inBothFormats('mixtures', ({ snapshot, fitted }) =>
      mixturesTable(this.app.database.pool, snapshot, fitted),
    ),
    ...inBothFormats('scores', ({ model }) =>
      scoresTable(this.app.database, this.app.use(Evaluations).listing({ subject: model })),
    ),
    ...inBothFormats('vocabulary', ({ fitted }) => vocabularyTable(fitted)),
    ['matrix.mtx', { type: 'text/plain', write: (source) => this.matrix(source) }],
    ['ldavis.json', { type: 'application/json', write: ({ fitted }) => ldavisJson(fitted) }],
    [
      'model.latentql',
      {
        type: 'application/octet-stream',
        write: ({ model, fitted }) => encodeArtifact({ ...fitted.data, labels: model.labels }),
      },
    ],
  ]);

  /** Whatever can be refused is refused here, before the first piece is made. */
  async open({ corpus, model: reference, file, query, signal }: ExportRequest) {
    const format = this.formats.get(file);
    if (!format) {
      const known = [...this.formats.keys()].join(', ');
      throw new LatentError('NOT_FOUND', `There is no export named ${quote(file)}. Ask for one of ${known}.`);
    }
    const snapshot = snapshotOf(await this.app.use(Corpora).named(corpus));
    const model = await findModel(this.app, snapshot.corpusId, reference);
    if (model.corpusId !== snapshot.corpusId)
      throw new LatentError(
        'NOT_FOUND',
        `The model ${quote(reference)} belongs to another corpus than ${quote(corpus)}.`,
      );
    const fitted = await this.app.use(Models).load(model);
    const pieces = paced(await format.write({ model, fitted, snapshot, query, signal }));
    return { type: format.type, filename: `${model.name}-${file}`, revision: snapshot.revision, pieces };
  }

  private async matrix({ model, fitted, snapshot, signal }: Source): Promise<Pieces> {
    const matrix = await this.app.threads.run<typeof matrixTask>(
      MATRIX_TASK,
      { model, snapshot },
      { signal },
    );
    const { weighting } = fitted.data.pipeline;
    return matrixMarket(
      matrix,
      `documents by terms, weighted ${weighting}, at corpus revision ${snapshot.revision}`,
    );
  }
}

/** A client that reads as fast as pieces are made would otherwise keep the thread from everyone else. */
async function* paced(pieces: Pieces): AsyncGenerator<string | Uint8Array> {
  const pace = pacer();
  for await (const piece of pieces) {
    yield piece;
    await pace();
  }
}
