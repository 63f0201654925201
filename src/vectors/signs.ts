/**
 * Vectors of which a scan reads one bit a coordinate: on which side of a centre it lies. With c the centre, a the mean
 * size of the coordinates of x − c, and s their signs, q·x is about c·x + c·(q − c) + a·(q − c)·s. The sum over s is
 * looked up four bits at a time, in tables that are made for each query.
 */
import { dot } from '../math/matrix.js';
import type { Workspace } from '../math/workspace.js';

/** Rows as a layout hands them over. Their amplitudes a are the table's constants. */
export interface SignRows {
  readonly centre: Float32Array;
  /** Each row's signs, eight to a byte from the lowest bit up. A set bit is a plus. */
  readonly signs: Uint8Array;
  /** Each row's c·x. */
  readonly alongCentre: Float32Array;
}

/** The kernel takes one byte from each of this many rows at a time. */
const LANES = 16;
const NIBBLES = 16;

export const signBytes = (dimensions: number): number => Math.ceil(dimensions / 8);

export class Signs {
  private readonly width: number;
  private readonly signs: Uint8Array;
  private readonly alongCentre: Float32Array;
  private readonly tables: Uint8Array;

  /** `rows` is a multiple of 16. */
  constructor(
    space: Workspace<string>,
    rows: number,
    private readonly centre: Float32Array,
  ) {
    this.width = signBytes(centre.length);
    this.signs = space.allocate(Uint8Array, rows * this.width);
    this.alongCentre = space.floats(rows);
    this.tables = space.allocate(Uint8Array, 2 * this.width * NIBBLES);
  }

  store({ signs, alongCentre }: SignRows, firstRow: number): void {
    const { width } = this;
    this.alongCentre.set(alongCentre, firstRow);
    for (let i = 0; i < alongCentre.length; i++) {
      const lane = (firstRow + i) % LANES;
      const start = (firstRow + i - lane) * width + lane;
      for (let byte = 0; byte < width; byte++) this.signs[start + byte * LANES] = signs[i * width + byte];
    }
  }

  /** Makes the tables for a query, and returns the arguments of the kernel's `scoreSigns`. */
  load(query: Float32Array) {
    const { centre, tables, width } = this;
    const offset = new Float32Array(8 * width);
    query.forEach((value, k) => (offset[k] = value - centre[k]));
    const reaches = new Float64Array(2 * width);
    offset.forEach((value, k) => (reaches[k >> 2] += Math.abs(value)));
    // Two entries must add up within a byte, and a row's within 16 bits.
    const levels = Math.min(127, Math.floor(65_535 / reaches.length));
    const step = (2 * Math.max(...reaches)) / levels || 1;
    for (let entry = 0; entry < tables.length; entry++) {
      const group = entry >> 4;
      let total = reaches[group];
      for (let bit = 0; bit < 4; bit++) total += ((entry >> bit) & 1 ? 1 : -1) * offset[4 * group + bit];
      tables[entry] = Math.round(total / step);
    }
    const least = -reaches.reduce((total, reach) => total + reach);
    return [this.signs, tables, width, this.alongCentre, step, least, dot(centre, offset)];
  }
}
