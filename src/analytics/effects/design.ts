/**
 * The half of a regression that is the same for all topics: the weight of each document in each estimate, and how
 * far that estimate's standard error can be trusted. It follows Bell and McCaffrey (2002): residuals are scaled up by
 * (I − H)^(−1/2), which is known as HC2, or with clusters as CR2.
 */
import { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix, SVD } from 'ml-matrix';
import { LatentError, quote } from '../../errors.js';
import { dot } from '../../math/matrix.js';
import { inRowBlocks, range } from '../../math/row-blocks.js';
import { pacer } from '../../pacer.js';
import { collect } from '../groups.js';
import { Covariances, type Moments } from './reliability.js';
import type { Variable } from './variables.js';

/** Documents that agree in every variable and in their cluster. A design has one row for them all. */
export interface Cell {
  readonly documents: readonly number[];
  /** Its row of the design, in a basis in which the columns are orthonormal. */
  readonly row: number[];
}

export interface Estimator {
  /** The estimate is this vector times the coefficients. */
  readonly direction: readonly number[];
  /** The weight of each cell's residuals in the standard error. */
  readonly weights: Float64Array;
  /** False if the estimate hangs on a single document or cluster, which shows nothing of how such ones vary. */
  readonly testable: boolean;
  readonly independent: Moments;
  readonly shared: Moments;
}

export interface Design {
  readonly cells: readonly Cell[];
  readonly clustered: boolean;
  /** The cells of each cluster. With no clusters, each cell alone: its documents are independent. */
  readonly blocks: readonly (readonly number[])[];
  /** One for each contrast of the first variable. */
  readonly estimators: readonly Estimator[];
}

/** Cells times columns: about a quarter of a gigabyte. */
const MAX_ENTRIES = 2 ** 25;
/** A relative size below which rounding error is all that is left. */
const NOTHING = 1e-9;
/** An estimate gets no standard error if more than this part of its variance leaves no residual to measure it by. */
const MAX_UNSEEN = 0.01;

export async function designOf(variables: readonly Variable[], clusters?: Int32Array): Promise<Design> {
  const cells = await cellsOf(variables, clusters);
  const toBasis = await orthonormalize(cells, variables);
  const blocks = [
    ...(await collect(cells, ({ documents: [first] }) => [clusters?.[first] ?? first])).values(),
  ];
  const directions = variables[0].contrasts.map(({ weights }) =>
    toBasis.map((axis) => dot(weights, axis.slice(1))),
  );
  const layout = { cells, blocks, clustered: clusters !== undefined };
  return { ...layout, estimators: await estimatorsOf(layout, directions) };
}

async function cellsOf(variables: readonly Variable[], clusters?: Int32Array): Promise<Cell[]> {
  const keyOf = (document: number) => [
    `${clusters?.[document]} ${variables.map(({ codes }) => codes[document])}`,
  ];
  const groups = [...(await collect(range(variables[0].codes.length), keyOf)).values()];
  const rowOf = ([first]: number[]) =>
    [1].concat(...variables.map(({ codes, columnsOf }) => columnsOf(codes[first])));
  const columns = rowOf(groups[0]).length;
  if (groups.length * columns > MAX_ENTRIES) {
    throw new LatentError(
      'LIMIT_EXCEEDED',
      `These fields give ${columns} columns for ${groups.length} kinds of document, and the limit is ${MAX_ENTRIES} entries. Use fewer controls, or a filter.`,
    );
  }
  const cells: Cell[] = [];
  await inRowBlocks({ rows: groups.length, columns: 32 * columns }, (from, to) => {
    for (let i = from; i < to; i++) cells.push({ documents: groups[i], row: rowOf(groups[i]) });
  });
  return cells;
}

/** Multiplies each row by L⁻¹, where LLᵀ = XᵀX, and returns the rows of L⁻¹. */
async function orthonormalize(cells: readonly Cell[], variables: readonly Variable[]): Promise<number[][]> {
  const width = cells[0].row.length;
  const gram = await gramOf(
    cells.map(({ row }) => row),
    width,
    (cell) => cells[cell].documents.length,
  );
  checkIndependent(gram, variables);
  const toBasis = inverse(new CholeskyDecomposition(gram).lowerTriangularMatrix).to2DArray();
  await inRowBlocks({ rows: cells.length, columns: width * width }, (from, to) => {
    for (const { row } of cells.slice(from, to))
      row.splice(0, width, ...toBasis.map((axis) => dot(axis, row)));
  });
  return toBasis;
}

/** Refuses the first variable whose columns the intercept and the variables before it determine. */
function checkIndependent(gram: Matrix, variables: readonly Variable[]): void {
  const lengths = gram.diag().map((square) => Math.sqrt(square) || 1);
  const cosines = gram.clone().divRowVector(lengths).divColumnVector(lengths);
  let last = 0;
  variables.forEach(({ field, columnsOf }, place) => {
    last += columnsOf(0).length;
    const { realEigenvalues } = new EigenvalueDecomposition(cosines.subMatrix(0, last, 0, last), {
      assumeSymmetric: true,
    });
    if (Math.min(...realEigenvalues) > NOTHING) return;
    const earlier = variables.slice(0, place).map((variable) => quote(variable.field));
    throw new LatentError(
      'BAD_INPUT',
      place === 0
        ? `The values of ${quote(field)} are collinear: some always come together, or are in every document. Use a field with one value to a document.`
        : `${quote(field)} is collinear with ${earlier.join(' and ')}: one follows from the other, so their effects cannot be told apart. Leave it out of controls, or use it in clusterBy.`,
    );
  });
}

/**
 * Block g gives its residuals the weights a = Q_g·(I − Q_gᵀQ_g)^(−1/2)·direction. Let u = Q_gᵀa, and m = Q_gᵀ1. The
 * blocks' weighted residuals then have the covariances diag(|a|²) − UUᵀ if errors are independent, and BBᵀ with
 * B = diag(Σa) − UMᵀ if a cluster shares one error.
 */
async function estimatorsOf(
  { cells, blocks, clustered }: Omit<Design, 'estimators'>,
  directions: readonly number[][],
): Promise<Estimator[]> {
  const width = directions[0].length;
  const tallies = directions.map((direction) => ({
    direction,
    weights: new Float64Array(cells.length),
    independent: new Covariances(width),
    shared: new Covariances(width),
    unseen: 0,
  }));
  const totals = clustered ? blocks.map((block) => totalOf(block.map((cell) => cells[cell]))) : [];
  const totalsGram = await gramOf(totals, width, () => 1);
  const gramRows = totalsGram.to2DArray();
  const pace = pacer();
  for (const [place, block] of blocks.entries()) {
    const sizes = block.map((cell) => (clustered ? cells[cell].documents.length : 1));
    const copies = clustered ? 1 : cells[block[0]].documents.length;
    const rows = block.map((cell) => cells[cell].row);
    const axes = leverages(rows, sizes);
    for (const tally of tallies) {
      const scaled = tally.direction.slice();
      for (const { axis, leverage } of axes) {
        const along = dot(axis, tally.direction);
        const fitted = leverage > 1 - NOTHING;
        if (fitted) tally.unseen += along ** 2;
        addScaled(scaled, axis, along * (fitted ? -1 : (1 - leverage) ** -0.5 - 1));
      }
      const overlap = scaled.map(() => 0);
      let square = 0;
      let total = 0;
      rows.forEach((row, i) => {
        const weight = dot(row, scaled);
        tally.weights[block[i]] = weight;
        square += sizes[i] * weight ** 2;
        total += sizes[i] * weight;
        addScaled(overlap, row, sizes[i] * weight);
      });
      tally.independent.add(
        square,
        overlap,
        overlap.map((entry) => -entry / 2),
        copies,
      );
      if (!clustered) continue;
      const partner = gramRows.map((row, i) => dot(row, overlap) / 2 - total * totals[place][i]);
      tally.shared.add(total ** 2, overlap, partner, 1);
    }
    await pace();
  }
  return tallies.map(({ direction, weights, independent, shared, unseen }) => ({
    direction,
    weights,
    testable: unseen <= MAX_UNSEEN * dot(direction, direction),
    independent: independent.moments(dot(direction, direction)),
    shared: shared.moments(
      dot(
        direction,
        gramRows.map((row) => dot(row, direction)),
      ),
    ),
  }));
}

/** The sum of the rows of these cells' documents. */
function totalOf(cells: readonly Cell[]): number[] {
  const total = cells[0].row.map(() => 0);
  for (const { row, documents } of cells) addScaled(total, row, documents.length);
  return total;
}

/** The eigenvectors and eigenvalues of Q_gᵀQ_g, in which each of `rows` stands for `sizes` documents. */
function leverages(rows: readonly number[][], sizes: readonly number[]) {
  if (rows.length === 1) {
    const length = Math.hypot(...rows[0]);
    return [{ axis: rows[0].map((entry) => entry / length), leverage: sizes[0] * length ** 2 }];
  }
  const weighted = new Matrix(rows).mulColumnVector(sizes.map(Math.sqrt));
  const { diagonal, rightSingularVectors } = new SVD(weighted, { autoTranspose: true });
  return diagonal.map((value, i) => ({ axis: rightSingularVectors.getColumn(i), leverage: value ** 2 }));
}

export function addScaled(total: number[] | Float64Array, vector: ArrayLike<number>, scale: number): void {
  for (let i = 0; i < vector.length; i++) total[i] += scale * vector[i];
}

/** Σ count·row·rowᵀ in double precision, which telling collinear fields needs and `crossProducts` lacks. */
async function gramOf(
  rows: readonly number[][],
  width: number,
  countOf: (row: number) => number,
): Promise<Matrix> {
  const gram = Array.from({ length: width }, () => new Float64Array(width));
  await inRowBlocks({ rows: rows.length, columns: width * width }, (from, to) => {
    for (let i = from; i < to; i++)
      rows[i].forEach((entry, column) => entry !== 0 && addScaled(gram[column], rows[i], entry * countOf(i)));
  });
  // Rounding leaves the two triangles a little apart, and the decompositions ask for exact symmetry.
  const matrix = new Matrix(gram);
  return matrix.add(matrix.transpose()).div(2);
}
