import { dot, type Matrix } from '../math/matrix.js';
import { SparseBuilder } from '../math/sparse-builder.js';
import type { Workspace } from '../math/workspace.js';
import { eachPaced, invertInto, wholeBlocks } from '../vectors/shards.js';
import type { PointReader } from './points.js';

/** The coordinates of a unit vector as 16-bit integers, which halves a scan and errs by about 10⁻⁵. */
const ONE = 32_767;

/** Sets every row's topic score to (probe − centring · centre) · point. */
export type PointTable = (probe: Float32Array, centring: number) => void;

interface Setup {
  readonly space: Workspace<'scoreSparse' | 'scoreDense'>;
  readonly shards: number;
  /** The kernel's query. */
  readonly columns: Int32Array;
  readonly weights: Float32Array;
  readonly reader: PointReader;
}

/** Lays out the points of `mixtures` for the kernel. `visit` sees each row while the reader holds its point. */
export function openPointTable(
  setup: Setup,
  mixtures: Matrix,
  visit: (row: number) => void,
): Promise<PointTable> {
  const eachPoint = (store: (row: number) => void) =>
    eachPaced(mixtures.rows, (row) => {
      setup.reader.read(mixtures, row);
      visit(row);
      store(row);
    });
  return (setup.reader.sparse ? sparseTable : denseTable)(setup, mixtures, eachPoint);
}

type EachPoint = (store: (row: number) => void) => Promise<void>;

async function sparseTable(setup: Setup, mixtures: Matrix, eachPoint: EachPoint): Promise<PointTable> {
  const { space, shards, columns, weights } = setup;
  const postings = space.sparse(await invertInto(space, await sparsePoints(setup, mixtures, eachPoint)));
  return (probe, centring) => {
    let size = 0;
    for (let topic = 0; topic < probe.length; topic++) {
      if (probe[topic] === 0) continue;
      columns[size] = topic;
      weights[size++] = probe[topic];
    }
    space.run('scoreSparse', shards, postings, size, centring);
  };
}

async function sparsePoints({ reader }: Setup, mixtures: Matrix, eachPoint: EachPoint) {
  const builder = new SparseBuilder();
  await eachPoint(() => {
    for (let i = 0; i < reader.size; i++) builder.add(reader.topics[i], reader.values[i]);
    builder.endRow();
  });
  return builder.build(mixtures.columns);
}

async function denseTable(
  { space, shards, reader }: Setup,
  mixtures: Matrix,
  eachPoint: EachPoint,
): Promise<PointTable> {
  const width = 8 * Math.ceil(mixtures.columns / 8);
  const points = space.allocate(Uint16Array, wholeBlocks(mixtures.rows) * width);
  const direction = space.allocate(Uint16Array, width);
  // An unsigned array stores a negative number as its two's complement, which is how the kernel reads it.
  await eachPoint((row) => {
    for (let i = 0; i < reader.size; i++)
      points[row * width + reader.topics[i]] = Math.round(ONE * reader.values[i]);
  });
  return (probe, centring) => {
    const length = Math.sqrt(dot(probe, probe));
    probe.forEach((value, topic) => (direction[topic] = Math.round((ONE * value) / length)));
    space.run('scoreDense', shards, points, direction, width, length / ONE ** 2, centring);
  };
}
