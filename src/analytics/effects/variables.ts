/** Turns a field of the documents into columns of a regression, and into the comparisons that are reported. */
import { LatentError, quote } from '../../errors.js';
import { addTo } from '../../maps.js';
import { range } from '../../math/row-blocks.js';
import { collect, nameOfValue } from '../groups.js';

/** A field as it is asked for: `year`, `smooth(year)` or `category(year)`. */
export interface Term {
  readonly field: string;
  readonly form?: 'smooth' | 'category';
}

/** One comparison: the weights of a variable's columns whose sum is its estimate. */
export interface Contrast {
  readonly level: string | null;
  readonly reference: string | null;
  readonly weights: readonly number[];
}

export interface Variable {
  readonly field: string;
  /** For each document, the index of its value among the distinct ones. */
  readonly codes: Int32Array;
  columnsOf(code: number): readonly number[];
  readonly contrasts: readonly Contrast[];
}

type Encoding = Pick<Variable, 'columnsOf' | 'contrasts'>;

const MAX_LEVELS = 200;
/** The quantiles at which Harrell (Regression Modeling Strategies) puts five knots. */
const KNOTS = [0.05, 0.275, 0.5, 0.725, 0.95];
/** A smooth effect is reported at this many evenly spaced values after the lowest. */
const STEPS = 10;
const YEAR = 365.2425 * 86_400_000;
/** A number that was stored as text. A code such as 007 is none. */
const DECIMAL = /^-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]?\d\d?)?$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/;

export function parseTerm(text: string): Term {
  const [, form, field] = /^(smooth|category)\((.+)\)$/s.exec(text) ?? [];
  return form ? { field, form: form as Term['form'] } : { field: text };
}

export function isMissing(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return (
    value === undefined ||
    value === null ||
    value === '' ||
    Number.isNaN(value instanceof Date ? value.getTime() : value)
  );
}

/** The distinct values, and the index among them of each document's. */
export async function distinctValues(values: readonly unknown[]) {
  const groups = [
    ...(await collect(values, (value) => [typeof value === 'number' ? value : nameOfValue(value)])).values(),
  ];
  const codes = new Int32Array(values.length);
  groups.forEach((rows, code) => rows.forEach((row) => (codes[row] = code)));
  return { codes, values: groups.map((rows) => values[rows[0]]), counts: groups.map(({ length }) => length) };
}

/** `all` has a value for each document. Numbers and dates give a slope, unless the term asks for another form. */
export async function variableOf(
  { field, form }: Term,
  all: readonly unknown[],
  reference?: string,
): Promise<Variable> {
  const { codes, values, counts } = await distinctValues(all);
  if (values.length < 2) {
    throw new LatentError(
      'BAD_INPUT',
      `${quote(field)} is ${quote(values[0])} in all ${all.length} documents that count, so it can explain nothing. Leave it out, or widen the filter.`,
    );
  }
  const dated = values.every(isDate);
  const measured = form !== 'category' && (dated || values.every(isNumber));
  if (form === 'smooth' && !measured) {
    const example = values.find((value) => !isNumber(value) && !isDate(value)) ?? values[0];
    throw new LatentError(
      'BAD_INPUT',
      `smooth() needs numbers or dates, and ${quote(field)} has ${quote(example)}. Name the field alone.`,
    );
  }
  if (measured && reference !== undefined)
    throw new LatentError(
      'BAD_INPUT',
      `${quote(field)} is no category, so it has no reference. Ask for ${quote(`category(${field})`)}, or give none.`,
    );

  const common = { field, codes };
  if (!measured) return { ...common, ...category(field, values, counts, reference) };
  const numbers = values.map((value) => (dated ? new Date(value as string).getTime() / YEAR : Number(value)));
  const nameOf = (x: number) =>
    dated ? new Date(Math.round(x * YEAR)).toISOString() : String(Number(x.toPrecision(12)));
  return { ...common, ...(form === 'smooth' ? spline(numbers, codes, nameOf) : slope(numbers)) };
}

const isNumber = (value: unknown) =>
  Number.isFinite(value) || (typeof value === 'string' && DECIMAL.test(value));
const isDate = (value: unknown) =>
  value instanceof Date ||
  (typeof value === 'string' && ISO_DATE.test(value) && !Number.isNaN(Date.parse(value)));

/** Numbers are moved to between 0 and 1, where years and their cubes do not look collinear. */
function extentOf(numbers: readonly number[]) {
  const low = numbers.reduce((a, b) => Math.min(a, b));
  return { low, span: numbers.reduce((a, b) => Math.max(a, b)) - low || 1 };
}

function slope(numbers: readonly number[]): Encoding {
  const { low, span } = extentOf(numbers);
  return {
    columnsOf: (code) => [(numbers[code] - low) / span],
    contrasts: [{ level: null, reference: null, weights: [1 / span] }],
  };
}

/** A natural cubic spline, in the basis of Hastie, Tibshirani and Friedman's equations 5.4 and 5.5. */
function spline(numbers: readonly number[], codes: Int32Array, nameOf: (x: number) => string): Encoding {
  const { low, span } = extentOf(numbers);
  const sorted = Float64Array.from(codes, (code) => (numbers[code] - low) / span).sort();
  const knots = [...new Set(KNOTS.map((quantile) => sorted[Math.floor(quantile * sorted.length)]))];
  const last = knots.at(-1)!;
  const cubic = (x: number, knot: number) =>
    (Math.max(0, x - knot) ** 3 - Math.max(0, x - last) ** 3) / (last - knot);
  const basis = (x: number) => [
    x,
    ...knots.slice(0, -2).map((knot) => cubic(x, knot) - cubic(x, knots.at(-2)!)),
  ];
  return {
    columnsOf: (code) => basis((numbers[code] - low) / span),
    contrasts: Array.from(range(STEPS), (step) => (step + 1) / STEPS).map((x) => ({
      level: nameOf(low + x * span),
      reference: nameOf(low),
      weights: basis(x),
    })),
  };
}

/**
 * A column for each level but the reference, which is by default the commonest. Where documents have several levels,
 * as with tags, there is no reference: each level is then compared with its absence.
 */
function category(
  field: string,
  values: readonly unknown[],
  counts: readonly number[],
  chosen?: string,
): Encoding {
  const levelsOf = values.map((value) => [value].flat().map(nameOfValue));
  const sizes = new Map<string, number>();
  levelsOf.forEach((levels, code) => levels.forEach((level) => addTo(sizes, level, counts[code])));
  if (sizes.size > MAX_LEVELS) {
    throw new LatentError(
      'LIMIT_EXCEEDED',
      `${quote(field)} has ${sizes.size} values, and a category may have ${MAX_LEVELS}. Filter the documents, or use it in clusterBy.`,
    );
  }
  const names = [...sizes.keys()].sort();
  if (chosen !== undefined && !sizes.has(chosen))
    throw new LatentError(
      'BAD_INPUT',
      `reference is ${quote(chosen)}, and the values of ${quote(field)} are ${quote(names)}.`,
    );
  const exclusive = levelsOf.every(({ length }) => length === 1);
  if (chosen !== undefined && !exclusive)
    throw new LatentError(
      'BAD_INPUT',
      `A document may have several values of ${quote(field)}, so each is compared with its absence. Give no reference.`,
    );
  const reference = exclusive
    ? (chosen ?? names.reduce((a, b) => (sizes.get(b)! > sizes.get(a)! ? b : a)))
    : null;
  const compared = names.filter((name) => name !== reference);
  const indicators = (levels: readonly string[]) => compared.map((name) => Number(levels.includes(name)));
  return {
    columnsOf: (code) => indicators(levelsOf[code]),
    contrasts: compared.map((level) => ({ level, reference, weights: indicators([level]) })),
  };
}
