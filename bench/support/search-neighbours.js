import { availableParallelism } from 'node:os';
import { rowOf } from '#dist/math/matrix';
import { topIndices } from '#dist/math/ranking';
import { SparseBuilder } from '#dist/math/sparse-builder';
import { readDocuments } from '#dist/search/documents';
import { PointReader } from '#dist/vectors/points';
import { SearchIndex } from '#dist/search/search-index';
import { textOf } from './data.js';
import { median, printTable, timed } from './measure.js';
import { hasPeers, runPeer } from './peers.js';

function pointsOf(model, { fields: { mixtures } }) {
  const [reader, builder] = [new PointReader(model), new SparseBuilder()];
  for (let row = 0; row < mixtures.rows; row++) {
    const { size, topics, values } = reader.read(mixtures, row);
    for (let i = 0; i < size; i++) builder.add(topics[i], values[i]);
    builder.endRow();
  }
  return builder.build(model.topicCount);
}

const asJson = ({ offsets, indices, values, ...shape }) => ({
  ...shape,
  offsets: [...offsets],
  indices: [...indices],
  values: [...values],
});

/** The ten nearest `questions` to each of `asked`, by the index, a scan, and scikit-learn, all on one thread. */
export async function compareNeighbours(model, questions, asked) {
  const read = (list) =>
    readDocuments(
      model,
      list.map((question, key) => ({ key, text: textOf(question) })),
      { threads: availableParallelism() },
    );
  const documents = await read(questions);
  const [points, queries] = [pointsOf(model, documents), pointsOf(model, await read(asked))];
  const vectors = asked.map((_, row) => rowOf(queries, row));

  async function measure(name, build, find) {
    const { result: index, seconds: built } = await timed(build);
    const runs = [];
    for (const vector of vectors) runs.push(await timed(() => find(index, vector)));
    return {
      name,
      built,
      times: runs.map(({ seconds }) => 1000 * seconds),
      rows: runs.map(({ result }) => result),
    };
  }
  const nearest = async (index, point) =>
    (await index.search({ terms: [], phrases: [], point }, { method: 'MODEL' })).map(({ key }) => key);
  const results = [
    await measure('LatentQL', () => SearchIndex.open(model, documents), nearest),
    await measure(
      'sparse scan',
      () => scannerOf(points),
      (scan, vector) => topIndices(scan(vector), 10),
    ),
    ...(hasPeers ? runPeer('neighbours', { points: asJson(points), queries: asJson(queries) }) : []),
  ];

  // A row that ties with the tenth best is as right as that one.
  const scan = scannerOf(points);
  const rightAmong = (rows, query) => {
    const cosines = scan(vectors[query]);
    const tenth = cosines[topIndices(cosines, 10).at(-1)];
    return rows.filter((row) => cosines[row] >= tenth - 1e-6).length;
  };
  printTable(
    `The ten nearest of ${points.rows} documents, K = ${points.columns}`,
    results.map(({ name, built, times, rows }) => ({
      index: name,
      'build, s': built,
      'median, ms': median(times),
      'recall at 10':
        rows.reduce((total, found, query) => total + rightAmong(found, query), 0) / (10 * rows.length),
    })),
  );
}

/** The plain way: a function that multiplies every sparse row by a query. Each call overwrites the last result. */
function scannerOf({ rows, offsets, indices, values }) {
  const products = new Float32Array(rows);
  return (query) => {
    for (let row = 0; row < rows; row++) {
      let total = 0;
      for (let i = offsets[row]; i < offsets[row + 1]; i++) total += values[i] * query[indices[i]];
      products[row] = total;
    }
    return products;
  };
}
