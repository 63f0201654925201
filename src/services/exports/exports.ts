import { z } from 'zod';
import type { SourceDocument } from '../../analytics/collection.js';
import { ldavisJson } from '../../analytics/ldavis.js';
import { htmlReport } from '../../analytics/report/report.js';
import { documentsTable } from '../../analytics/tables/documents.js';
import { tidyFormats, type Pieces } from '../../analytics/tables/formats.js';
import { toCsv, toJsonLines, type Table } from '../../analytics/tables/table.js';
import { termOptions } from '../../analytics/term-ranking.js';
import { encodeArtifact } from '../../artifact.js';
import type { Model } from '../../entities/model.js';
import { LatentError, quote } from '../../errors.js';
import type { TopicModel } from '../../model/topic-model.js';
import { parseOptions } from '../../options.js';
import { pacer } from '../../pacer.js';
import { documentPages } from '../../storage/document-reader.js';
import { snapshotOf, type Snapshot } from '../../storage/snapshot.js';
import { sql } from '../../storage/sql.js';
import { Analytics } from '../analytics/analytics.js';
import { Corpora } from '../corpora/corpora.js';
import { Evaluations } from '../evaluations/evaluations.js';
import { Models } from '../models/models.js';
import { Service } from '../service.js';
import matrixTask, { matrixMarket } from './matrix-task.js';
import { mixedDocuments } from './mixed-documents.js';
import { mixturesTable, scoresTable, topicsTable, vocabularyTable } from './tables.js';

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

interface Source extends Pick<ExportRequest, 'corpus' | 'query' | 'signal'> {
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

const documentsQuery = z.strictObject({ text: z.stringbool().default(false) });
const reportQuery = z.strictObject({
  title: z.string().optional(),
  examples: numeric(z.number()).optional(),
  of: z.string().optional(),
  controls: z.preprocess((fields) => [fields].flat(), z.array(z.string())).optional(),
  clusterBy: z.string().optional(),
  reference: z.string().optional(),
});

const inBothFormats = (
  name: string,
  table: (source: Source) => Table | Promise<Table>,
): [string, Format][] => [
  [`${name}.csv`, { type: tidyFormats.csv.type, write: async (source) => toCsv(await table(source)) }],
  [
    `${name}.jsonl`,
    { type: tidyFormats.jsonl.type, write: async (source) => toJsonLines(await table(source)) },
  ],
];

export class Exports extends Service {
  private readonly analytics = this.app.use(Analytics);
  private readonly corpora = this.app.use(Corpora);
  private readonly evaluations = this.app.use(Evaluations);
  private readonly models = this.app.use(Models);
  private readonly formats = new Map<string, Format>([
    ['report.html', { type: 'text/html', write: (source) => this.report(source) }],
    ...Object.entries(tidyFormats).map(([extension, { type, write }]): [string, Format] => [
      `documents.${extension}`,
      { type, write: async (source) => write(await this.documents(source)) },
    ]),
    ...inBothFormats('topics', (source) => this.topics(source)),
    ...inBothFormats('mixtures', async (source) =>
      mixturesTable(source.fitted, await mixedDocuments(this.app, source, sql`key`)),
    ),
    ...inBothFormats('scores', ({ model }) =>
      scoresTable(this.app.database, this.evaluations.listing({ subject: model })),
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
    const snapshot = snapshotOf(await this.corpora.named(corpus));
    const model = await this.models.find(snapshot.corpusId, reference);
    if (model.corpusId !== snapshot.corpusId)
      throw new LatentError(
        'NOT_FOUND',
        `The model ${quote(reference)} belongs to another corpus than ${quote(corpus)}.`,
      );
    const fitted = await this.models.load(model);
    const pieces = paced(await format.write({ corpus, model, fitted, snapshot, query, signal }));
    return { type: format.type, filename: `${model.name}-${file}`, revision: snapshot.revision, pieces };
  }

  private async report({ corpus, model, snapshot, query }: Source): Promise<Pieces> {
    const { title, examples, ...asked } = parseOptions(reportQuery, { ...query }, 'query');
    const effects = Object.keys(asked).length > 0 ? { ...asked, of: asked.of! } : undefined;
    const { documents, revision } = await this.analytics.ofCorpus(model, snapshot.revision);
    const origin = {
      corpus,
      model: model.name,
      fitRevision: model.revision,
      revision,
      settings: await this.models.settings(model),
    };
    return [await htmlReport(documents, { title, examples, effects }, { labels: model.labels, origin })];
  }

  private async documents(source: Source) {
    const { model, fitted, snapshot, query } = source;
    const { text } = parseOptions(documentsQuery, { ...query }, 'query');
    const metadata = documentPages<Pick<SourceDocument, 'metadata'>>(
      this.app.database.pool,
      snapshot,
      sql`metadata`,
    );
    const documents = await mixedDocuments(
      this.app,
      source,
      sql`key, date, tags, metadata ${text ? sql`, text` : sql``}`,
    );
    return documentsTable(fitted.with({ labels: model.labels }), { metadata, documents }, text);
  }

  private async topics({ model, snapshot, query }: Source): Promise<Table> {
    const options = parseOptions(topicsQuery, { ...query }, 'query');
    const { documents } = await this.analytics.ofCorpus(model, snapshot.revision);
    return topicsTable(model, await this.analytics.ofTopics(model), await documents.overall(), options);
  }

  private async matrix({ model, fitted, snapshot, signal }: Source): Promise<Pieces> {
    const matrix = await this.app.threads.run(matrixTask, { model, snapshot }, { signal });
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
