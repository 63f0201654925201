/** Where the records are in a JSON value: in itself, in a list somewhere inside it, or spread over columns by pandas. */
import { quote } from '../../errors.js';
import { splitNames } from '../columns/cells.js';
import { isTextName, usuallyHolding } from '../columns/names.js';
import { amountOfText, planOf } from '../columns/plan.js';
import { sampleOf } from '../columns/sample.js';
import { setting, type ImportOptions } from '../options.js';
import { FileFault, isRecord, rowFrom, type Place, type Row } from '../rows.js';
import type { Warnings } from '../warnings.js';
import { textRow } from './lines.js';
import { readGrid } from './table.js';

const LIST_NAME = /(^|\.)(documents|docs|data|items|records|rows|results|posts|articles|entries)$/i;
const DEEPEST_LIST = 4;
/** Lists are compared by their first records, and only so many of them. */
const RECORDS_COMPARED = 100;
const MOST_LISTS = 50;

type Members = Record<string, unknown>;

function toRow(value: unknown, place: Place): Row {
  if (typeof value === 'string') return textRow(value, place);
  if (isRecord(value)) return rowFrom(value, place);
  const found = Array.isArray(value) ? 'a list' : quote(value);
  throw new FileFault(`expected an object such as {"text": "…"} or a string, but found ${found}.`, place);
}

const rowNumber = (index: number) => `row ${index + 1}`;

/** A label that is more than the row's number is the user's own, and is kept. */
const labelled = (label: string, fields: Members, index: number) =>
  rowFrom(/^\d{1,6}$/.test(label) ? fields : { index: label, ...fields }, rowNumber(index));

/** Whether keys are those of rows, such as "0" or "doc17", and not the names of columns. */
const areLabels = (keys: string[]) => keys.length > 0 && keys.every((key) => /\d/.test(key));

/** The rows of an object of objects, in which one level is keyed by column and the other by row. */
function gridRows(grid: Record<string, Members>): Row[] | undefined {
  const outer = Object.keys(grid);
  const members = Object.values(grid);
  const inner = Object.keys(members[0]);
  const isRegular = members.every((member) => String(Object.keys(member)) === String(inner));
  // There are usually more rows than columns, but the keys themselves tell more.
  const likenessToRows = (keys: string[]) =>
    keys.length *
    (areLabels(keys) ? 1000 : 1) *
    (keys[0] === '0' ? 1000 : 1) *
    (usuallyHolding('text', keys).length > 0 ? 0 : 1);
  const isByColumn = likenessToRows(inner) > likenessToRows(outer);
  if (!areLabels(isByColumn ? inner : outer) && !(isRegular && members.length > 1)) return undefined;
  if (!isByColumn) return members.map((member, at) => labelled(outer[at], member, at));
  const fieldsOf = (label: string) => Object.fromEntries(outer.map((name) => [name, grid[name][label]]));
  return isRegular ? inner.map((label, at) => labelled(label, fieldsOf(label), at)) : undefined;
}

/** The rows of a table in one of the layouts of pandas' `to_json` and `to_dict`: table, split, list, columns or index. */
function frameRows(value: Members): Row[] | undefined {
  const { columns, data, schema } = value;
  if (isRecord(schema) && Array.isArray(schema.fields) && Array.isArray(data))
    return data.map((record, at) => toRow(record, rowNumber(at)));
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    const names = columns.map(String);
    return data.map((values, at) => ({ place: rowNumber(at), columns: names, values }));
  }
  const names = Object.keys(value);
  const members = Object.values(value);
  if (members.length > 0 && members.every(isRecord)) return gridRows(value as Record<string, Members>);
  if (members.length < 2) return undefined;
  if (areLabels(names) && members.every((member) => typeof member === 'string'))
    return members.map((text, at) => labelled(names[at], { text }, at));
  if (
    !members.every(Array.isArray) ||
    members.some((member) => member.length !== members[0].length || isRecord(member[0]))
  )
    return undefined;
  return members[0].map((_, at) => ({
    place: rowNumber(at),
    columns: names,
    values: members.map((member) => member[at]),
  }));
}

/** The lists inside an object that could hold documents, by their dotted paths. */
function listsIn(value: Members, prefix = '', depth = 1): [string, unknown[]][] {
  return Object.entries(value).flatMap(([name, member]): [string, unknown[]][] => {
    if (Array.isArray(member)) return [[prefix + name, member]];
    return isRecord(member) && depth < DEEPEST_LIST ? listsIn(member, `${prefix}${name}.`, depth + 1) : [];
  });
}

/** How much text some records hold, and in which column. */
function weigh(records: unknown[], options: ImportOptions) {
  const some = records
    .slice(0, RECORDS_COMPARED)
    .filter((record) => isRecord(record) || typeof record === 'string');
  const sample = sampleOf(some.map((record) => toRow(record, 1)));
  const plan = planOf(sample, options);
  return { amount: amountOfText(plan, sample, records.length, options), column: plan.columns.text[0] };
}

/** Turns the values of a JSON file into rows. Its first value decides, since pages from an API are all alike. */
export class JsonLayout {
  /** The paths of the lists that hold the documents. There are none if each value is itself a document. */
  lists?: string[];

  constructor(
    private readonly options: ImportOptions,
    private readonly warnings: Warnings,
  ) {}

  /** `isOneOfMany` is set for a line of JSON Lines and an item of a bare list, which are nearly always documents. */
  rowsOf(value: unknown, line: number, isOneOfMany: boolean): Row[] {
    if (Array.isArray(value) && !isOneOfMany) return this.rowsIn(value, rowNumber);
    if (!isRecord(value) || this.lists?.length === 0) return [toRow(value, line)];
    const frame = !isOneOfMany && !this.lists && !this.options.list && frameRows(value);
    if (frame) return frame;
    const found = new Map(listsIn(value));
    this.lists ??= this.options.list ? this.named(found, line) : this.choose(value, found, isOneOfMany);
    if (this.lists.length === 0) return [toRow(value, line)];
    const where = isOneOfMany ? `line ${line}, ` : '';
    if (!this.lists.some((path) => found.has(path)))
      this.warnings.count('left out # value(s) that lack the list', line);
    return this.lists.flatMap((path) =>
      this.rowsIn(found.get(path) ?? [], (index) => `${where}item ${index + 1} of ${quote(path)}`),
    );
  }

  /** A list of lists is a table, unless they hold records, and so are pages. */
  private rowsIn(items: unknown[], placeOf: (index: number) => Place): Row[] {
    if (items.every(Array.isArray) && !items.every((cells) => cells.every(isRecord)))
      return readGrid(items, placeOf, this.options, this.warnings).rows;
    return items.flat().map((item, index) => toRow(item, placeOf(index)));
  }

  private named(found: Map<string, unknown[]>, line: number): string[] {
    const paths = splitNames(this.options.list!, [...found.keys()]);
    const unknown = paths.find((path) => !found.has(path));
    if (unknown === undefined) return paths;
    const shown = [...found.keys()].slice(0, MOST_LISTS).map(quote).join(', ');
    const remedy = shown
      ? `Set ${setting('list', 'PATH')} to one of ${shown}.`
      : 'There is none, so leave out the option.';
    throw new FileFault(`no list is called ${quote(unknown)}. ${remedy}`, line);
  }

  /** The list with most text, and those beside it that have the same column of text. */
  private choose(value: Members, found: Map<string, unknown[]>, isOneOfMany: boolean): string[] {
    const names = Object.keys(value);
    if (names.some((name) => isTextName(name) && typeof value[name] === 'string')) return [];
    // Strings under a name for text are its paragraphs, and those in one record of many are its tags or the like.
    const mayHoldTexts = (path: string) =>
      !isOneOfMany && usuallyHolding('text', [path]).length + usuallyHolding('tags', [path]).length === 0;
    const lists = [...found]
      .filter(([path, items]) => isRecord(items[0]) || LIST_NAME.test(path) || mayHoldTexts(path))
      .slice(0, MOST_LISTS)
      .map(([path, items]) => ({ path, isNamed: LIST_NAME.test(path), ...weigh(items, this.options) }))
      .sort(
        (a, b) =>
          Number(b.isNamed && b.amount > 0) - Number(a.isNamed && a.amount > 0) || b.amount - a.amount,
      );
    const [best] = lists;
    if (!best) return [];

    // A list's own title or description does not make it a document, but a ticket with a list of comments is one.
    const unlisted = Object.entries(value).filter(([name]) => !lists.some(({ path }) => path === name));
    const own = weigh([Object.fromEntries(unlisted)], this.options).amount;
    const hasOwnText = own > 0 || usuallyHolding('text', names).length > 0;
    const isDocument = isOneOfMany ? hasOwnText || best.amount === 0 : hasOwnText && own >= best.amount;
    if (isDocument && !(best.isNamed && (best.amount > 0 || !hasOwnText))) return [];

    const depthOf = (path: string) => path.split('.').length;
    const withText = lists.filter(({ amount }) => amount > 0);
    const taken = [
      best,
      ...withText.filter(
        ({ path, column }) => column === best.column && depthOf(path) === depthOf(best.path),
      ),
    ];
    for (const { path } of withText.filter((list) => !taken.includes(list))) {
      this.warnings.add(`left out the list ${quote(path)}. To read it, set ${setting('list', path)}.`);
    }
    return [...found.keys()].filter((path) => taken.some((list) => list.path === path));
  }
}
