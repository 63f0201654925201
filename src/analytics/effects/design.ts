/** The half of a regression that is the same for all topics: its rows, its clusters and what it compares. */
import { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import { LatentError, quote } from '../../errors.js';
import { inRowBlocks, range } from '../../math/row-blocks.js';
import { collect } from '../groups.js';
import type { Variable } from './variables.js';
import { combine, gramOf } from './vectors.js';

/** Documents that agree in every variable and in their cluster. A design has one row for them all. */
export interface Cell {
  readonly documents: readonly number[];
  /** Its row of the design, in a basis in which the columns are orthonormal. */
  readonly row: Float64Array;
}

export interface Design {
  readonly cells: readonly Cell[];
  readonly clustered: boolean;
  /** The cells of each cluster. With no clusters, each cell alone: its documents are independent. */
  readonly blocks: readonly (readonly number[])[];
  /** Each contrast of the first variable, in the basis of the rows. */
  readonly directions: readonly Float64Array[];
}

/** The most cells times columns that a design may have. At eight bytes each, they take a quarter of a gigabyte. */
const MAX_ENTRIES = 2 ** 25;
/** A relative size below which rounding error is all that is left. */
export const NOTHING = 1e-9;

export async function designOf(variables: readonly Variable[], clusters?: Int32Array): Promise<Design> {
  const cells = await cellsOf(variables, clusters);
  const toBasis = await orthonormalize(cells, variables);
  const blocks = [
    ...(await collect(cells, ({ documents: [first] }) => [clusters?.[first] ?? first])).values(),
  ];
  const directions = variables[0].contrasts.map(({ weights }) =>
    combine(toBasis, Float64Array.of(0, ...weights)),
  );
  return { cells, blocks, clustered: clusters !== undefined, directions };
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
    for (let i = from; i < to; i++)
      cells.push({ documents: groups[i], row: new Float64Array(rowOf(groups[i])) });
  });
  return cells;
}

/** Multiplies each row by L⁻¹, where LLᵀ = XᵀX, and returns the columns of L⁻¹. */
async function orthonormalize(
  cells: readonly Cell[],
  variables: readonly Variable[],
): Promise<Float64Array[]> {
  const width = cells[0].row.length;
  const gram = new Matrix(
    await gramOf(
      cells.map(({ row }) => row),
      width,
      (cell) => cells[cell].documents.length,
    ),
  );
  checkIndependent(gram, variables);
  const lower = inverse(new CholeskyDecomposition(gram).lowerTriangularMatrix);
  const toBasis = lower
    .transpose()
    .to2DArray()
    .map((column) => new Float64Array(column));
  const scratch = new Float64Array(width);
  await inRowBlocks({ rows: cells.length, columns: width * width }, (from, to) => {
    for (let i = from; i < to; i++) cells[i].row.set(combine(toBasis, cells[i].row, scratch));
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
