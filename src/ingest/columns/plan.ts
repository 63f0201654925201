/** Which columns fill which fields: those that the user named, then those with a usual name, then likely ones. */
import { attempt } from '../../attempt.js';
import { quote } from '../../errors.js';
import { isFullDate, tryDate, unitOf } from '../dates.js';
import { setting, type ImportOptions } from '../options.js';
import { FileFault } from '../rows.js';
import { parseTags } from '../tags.js';
import { matchName, splitNames, textOf } from './cells.js';
import {
  byField,
  chosenColumn,
  FIELDS,
  isReferenceList,
  plain,
  stemOf,
  suggests,
  usuallyHolding,
  type Field,
} from './names.js';
import { rankProse, type Prose } from './prose.js';
import type { Sample } from './sample.js';
import { commonKind, isMissing } from './values.js';

/** Another column is worth a warning if it has sentences, and scores at least this share of the one chosen. */
const RIVAL_SHARE = 0.3;
const RIVAL_WORDS = 3;
/** A column is taken for titles or dates without a usual name only if this share of its values fit. */
const FITTING_SHARE = 0.8;
const LONGEST_TITLE = 300;

export interface Plan {
  /** Only the text and the tags may have several columns. */
  columns: Record<Field, string[]>;
  /** A date found without a usual name stays in the metadata too, and one that cannot be read is no error. */
  isDateGuessed?: boolean;
  /** How much the text's column looks like text, unless the user named it. */
  prose?: Prose;
  /** Other columns that could well be the text. */
  rivals: string[];
}

/** The columns that the user named, in the spelling of `names` where they are among them. */
export function chosenPlan(names: string[], options: ImportOptions): Plan {
  const columnsOf = (field: Field) => {
    const chosen = chosenColumn(field, options);
    if (!chosen) return [];
    return field === 'text' || field === 'tags'
      ? splitNames(chosen, names)
      : [matchName(chosen, names) ?? chosen];
  };
  return { columns: byField(columnsOf), rivals: [] };
}

export function planOf(sample: Sample, options: ImportOptions): Plan {
  const names = [...sample.columns.keys()];
  const plan = chosenPlan(names, options);
  const { columns } = plan;
  const isOpen = (field: Field) => !options[`${field}Column`] && columns[field].length === 0;
  const isFree = (name: string) => !FIELDS.some((field) => columns[field].includes(name));
  const textsOf = (name: string) =>
    sample.columns.get(name)!.flatMap((value) => (isMissing(value) ? [] : (textOf(value) ?? [])));

  /** The columns that stand directly in one object, by their names within it. */
  const within = (parent: string) =>
    names
      .filter((name) => (sample.parents.get(name) ?? '') === parent)
      .map((name) => name.slice(parent.length));
  /** The only field inside an object of a usual name, as in JSON that was made from XML: "title.label". */
  const wrapped = (field: Field, parent: string) => {
    const objects = [...new Set(sample.parents.values())].filter((object) => object.startsWith(parent));
    const [name] = usuallyHolding(
      field,
      objects.map((object) => object.slice(parent.length, -1)),
    );
    const inside = name ? names.filter((other) => other.startsWith(`${parent}${name}.`)) : [];
    return inside.length === 1 ? inside : [];
  };
  const takeUsual = (parent: string) => {
    for (const field of FIELDS.filter((field) => field !== 'text' && isOpen(field))) {
      const usual = usuallyHolding(field, within(parent))
        .map((name) => parent + name)
        .filter(isFree);
      const filled = usual.filter((name) => sample.columns.get(name)!.length > 0);
      columns[field] = (isReferenceList(names) ? filled : usual).slice(0, 1);
      if (columns[field].length === 0 && field !== 'tags') columns[field] = wrapped(field, parent);
    }
  };

  takeUsual('');
  if (isOpen('text')) chooseText(plan, sample, names.filter(isFree), options);
  // The title and date of a nested text stand beside it, whereas "user.id" is no key.
  const parent = sample.parents.get(columns.text[0]) ?? '';
  if (parent) takeUsual(parent);
  const likely = (isLikely: (name: string) => boolean) =>
    [...new Set(['', parent])]
      .flatMap((holder) =>
        within(holder)
          .filter(isLikely)
          .map((name) => holder + name),
      )
      .filter(isFree);

  if (isOpen('title')) {
    const titles = likely(
      (name) => (suggests.title(name) && !suggests.aside(name)) || plain(name) === 'summary',
    );
    columns.title = titles.filter((name) => holdsTitles(textsOf(name))).slice(0, 1);
  }
  if (isOpen('tags')) {
    const tags = likely((name) => suggests.tags(name) || /^(tag|label)$/.test(stemOf(name)));
    columns.tags = tags.filter((name) => holdsTags(sample.columns.get(name)!)).slice(0, 1);
  }
  if (columns.tags.length === 1) {
    const repeats = likely((name) => stemOf(name) === stemOf(columns.tags[0]));
    columns.tags.push(...repeats.filter((name) => commonKind(sample.columns.get(name)!) !== 'number'));
  }
  if (isOpen('date')) {
    const dates = likely((name) => !suggests.aside(name)).filter((name) => holdsDates(name, textsOf(name)));
    columns.date = dates.sort((a, b) => dateRank(b) - dateRank(a)).slice(0, 1);
    plan.isDateGuessed = columns.date.length > 0;
  }
  plan.rivals = plan.rivals.filter(isFree);
  return plan;
}

function chooseText(plan: Plan, sample: Sample, names: string[], options: ImportOptions): void {
  const ranking = rankProse(
    sample,
    names.filter((name) => !suggests.tags(name) || suggests.text(name)),
  );
  const [title] = plan.columns.title;
  const [titleProse] = title && !options.titleColumn && names.length > 0 ? rankProse(sample, [title]) : [];
  // In a list of headlines, they are the text, unless another column is named as text or outdoes them by far.
  const isOutdone = ({ isNamed, score }: Prose) => !isNamed && score < (titleProse?.score ?? 0) / 2;
  const [best, ...others] = ranking.filter((prose) => !isOutdone(prose));
  // In the first rows, a column that is named as text may still be empty.
  const isUnfilled = (name: string) => suggests.text(name) && sample.columns.get(name)!.length === 0;
  const usual = usuallyHolding('text', [...sample.columns.keys()]).filter((name) => names.includes(name));
  const [unfilled] = [...usual, ...names.filter(isUnfilled)];
  plan.prose = best ?? (unfilled ? undefined : titleProse);
  const text = plan.prose?.name ?? unfilled;
  if (text === undefined) return;
  plan.columns.text = [text];
  if (text === title) plan.columns.title = [];
  plan.rivals = others
    .filter(({ score, words }) => words >= RIVAL_WORDS && score >= RIVAL_SHARE * best.score)
    .map(({ name }) => name);
}

const mostFit = (texts: string[], fits: (text: string) => boolean) =>
  texts.length > 0 && texts.filter(fits).length >= FITTING_SHARE * texts.length;

const holdsTitles = (texts: string[]) =>
  new Set(texts).size >= texts.length / 2 &&
  mostFit(texts, (text) => text.length <= LONGEST_TITLE && /\p{L}/u.test(text));

function holdsTags(values: unknown[]): boolean {
  const isShort = (value: unknown) =>
    attempt(() => parseTags(value))?.every((tag) => tag.length <= LONGEST_TITLE);
  return commonKind(values) === 'text' && values.every(isShort);
}

/** A bare number is a date only under a name that says so, and only if it falls in the age of print. */
function holdsDates(name: string, texts: string[]): boolean {
  if (suggests.year(name)) return mostFit(texts, (text) => /^(1[5-9]|20)\d\d(\.0|年)?$/.test(text.trim()));
  const unit = unitOf(texts);
  // Five digits are a spreadsheet's day under "Submitted", but a duration under "Time".
  const digits = suggests.writing(name) || /date|日期/i.test(name) ? /^\d{5}/ : /^\d{8}/;
  const isStamp = (text: string) =>
    digits.test(text) && /^(19|20)/.test(tryDate(text, { unit })?.toISOString() ?? '');
  const isNamed = suggests.date(name);
  const some = texts.slice(0, 50);
  return mostFit(some, (text) => isFullDate(text) || (isNamed && isStamp(text)));
}

/** Best is when a document was written, and a whole date is better than a year. */
function dateRank(name: string): number {
  if (suggests.handling(name) && !suggests.writing(name)) return 0.5;
  return suggests.year(name) ? 1 : 2 * Number(suggests.date(name)) + 2 * Number(suggests.writing(name));
}

/** Whether documents can be made: there is a text, or a title and no other column that might be the text. */
export function hasText({ columns }: Plan, sample: Sample, options: ImportOptions): boolean {
  const names = [...sample.columns.keys()];
  // A column that holds an object is known by the fields inside it.
  const occurs = (wanted: string) => names.some((name) => name === wanted || name.startsWith(`${wanted}.`));
  if (columns.text.some(occurs)) return true;
  const isUsed = (name: string) => FIELDS.some((field) => columns[field].includes(name));
  return !options.textColumn && columns.title.length > 0 && names.every(isUsed);
}

/** How much text a sheet or a list holds, to compare it with others. A name that suggests text counts double. */
export function amountOfText(plan: Plan, sample: Sample, rowCount: number, options: ImportOptions): number {
  if (!hasText(plan, sample, options)) return 0;
  const { amount = 1, isNamed = true, words = 0 } = plan.prose ?? {};
  const isLoneWords = !isNamed && sample.columns.size === 1 && words < RIVAL_WORDS;
  return isLoneWords ? 0 : rowCount * Math.max(amount, Number.EPSILON) * (isNamed ? 2 : 1);
}

/** `wanted` is the name that the user gave, if any. */
export function missingColumn(field: Field, wanted: string | undefined, names: string[]): FileFault {
  const shown = names.slice(0, 30).map(quote).join(', ') + (names.length > 30 ? ', …' : '');
  const cause = wanted ? `no column is called ${quote(wanted)}` : 'no column looks like text';
  const message =
    `${cause}; found ${shown || 'none'}. ` +
    `Name the column of the ${field} with ${setting(`${field}Column`, 'NAME')}.`;
  return new FileFault(message, undefined, 'BAD_FILE', field === 'text' ? names : undefined);
}

export function rivalsWarning({ columns, rivals }: Plan, names: string[]): string {
  const all = setting(
    'textColumn',
    names.filter((name) => columns.text.includes(name) || rivals.includes(name)).join(','),
  );
  return (
    `took the text from ${quote(columns.text[0])}, but there is also prose in ${rivals.map(quote).join(', ')}. ` +
    `Choose with ${setting('textColumn', rivals[0])}, or join them with ${all}.`
  );
}
