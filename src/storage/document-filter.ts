import { z } from 'zod';
import { dateInput, metadataInput } from '../ingest/document.js';
import { optionGroup } from '../options.js';
import { NUMBER, numberIn, textIn, valueIn } from './metadata.js';
import { sql, Sql } from './sql.js';

/** All of a filter goes into each of its statements, which must stay short. */
const MAX_CONDITIONS = 50;
const MAX_VALUES = 10_000;
/** No document may have more tags than this, so a longer `allTags` could match nothing. */
const MAX_TAGS = 1000;

const set = <Item extends z.ZodType>(item: Item) =>
  z.array(item).max(MAX_VALUES, `the limit is ${MAX_VALUES} values`).optional();

const scalar = z.union([z.string(), z.number(), z.boolean()], 'expected a string, a number or a boolean');
const bound = z.union([z.number(), z.string()], 'expected a number, a date or another string').optional();

const fieldFilter = optionGroup(
  'FieldFilter',
  'Conditions on one field of the metadata. Numbers compare as numbers, even if stored as "5". A date such as "2024-03" stands for all that it covers.',
  {
    name: z.string().describe('The name of the field.'),
    in: set(scalar).describe('It is one of these values, or is a list that holds one.'),
    notIn: set(scalar).describe('The opposite of `in`, which a document without the field meets.'),
    atLeast: bound.describe('It is this number or date, or greater.'),
    atMost: bound.describe('It is this number or date, or less.'),
    above: bound.describe('It is greater than this number or date.'),
    below: bound.describe('It is less than this number or date.'),
    exists: z.boolean().optional().describe('Whether the document has a value in the field.'),
  },
);

const tooMany = `the limit is ${MAX_CONDITIONS} fields`;

export const documentFilter = optionGroup(
  'DocumentFilter',
  'Documents that meet all the conditions given. Tags match in any letter case or width.',
  {
    keys: z.array(z.string()).optional().describe('Has one of these keys.'),
    tag: z.string().optional().describe('Has this tag.'),
    anyTags: set(z.string()).describe('Has at least one of these tags.'),
    allTags: z.array(z.string()).max(MAX_TAGS).optional().describe('Has all of these tags.'),
    withoutTags: set(z.string()).describe('Has none of these tags.'),
    from: dateInput.optional().describe('Is dated at or after this ISO 8601 date or time.'),
    before: dateInput.optional().describe('Is dated before this ISO 8601 date or time.'),
    text: z.string().optional().describe('Has this string in its title or text, in any letter case.'),
    metadata: metadataInput
      .refine((values) => Object.keys(values).length <= MAX_CONDITIONS, tooMany)
      .optional()
      .describe('Has these values in its metadata.'),
    fields: z
      .array(fieldFilter)
      .max(MAX_CONDITIONS, tooMany)
      .refine(
        (fields) =>
          fields.flatMap((field) => [field.in ?? [], field.notIn ?? []].flat()).length <= MAX_VALUES,
        `the limit is ${MAX_VALUES} values in all`,
      )
      .optional()
      .describe('Has metadata in these ranges and sets.'),
  },
);

export type DocumentFilter = z.output<typeof documentFilter>;
type FieldFilter = z.output<typeof fieldFilter>;
type Scalar = z.output<typeof scalar>;

export const fieldsNamedIn = ({ metadata = {}, fields = [] }: DocumentFilter): string[] => [
  ...Object.keys(metadata),
  ...fields.map(({ name }) => name),
];

/** The conditions on tags. `spellingsOf` gives the ways in which the corpus writes a tag. */
export function tagConditions(
  { tag, anyTags, allTags = [], withoutTags }: DocumentFilter,
  spellingsOf: (tag: string) => readonly string[],
): Sql[] {
  // Unlike the operator &&, = ANY looks a long list up by hash.
  const hasAny = (tags: string[]) =>
    sql`EXISTS (SELECT FROM unnest(tags) AS tag WHERE tag = ANY(${tags.flatMap(spellingsOf)}::text[]))`;
  const required = tag === undefined ? allTags : [tag, ...allTags];
  return [
    ...required.map((name) => sql`tags && ${spellingsOf(name)}::text[]`),
    ...(anyTags ? [hasAny(anyTags)] : []),
    ...(withoutTags ? [sql`NOT ${hasAny(withoutTags)}`] : []),
  ];
}

/** The conditions on dates and metadata. */
export function valueConditions({ from, before, metadata = {}, fields = [] }: DocumentFilter): Sql[] {
  return [
    ...(from ? [sql`date >= ${from.toISOString()}`] : []),
    ...(before ? [sql`date < ${before.toISOString()}`] : []),
    ...Object.entries(metadata).map(([name, value]) =>
      typeof value === 'object'
        ? sql`metadata @> ${JSON.stringify({ [name]: value })}`
        : isAmong(name, [value as Scalar]),
    ),
    ...fields.flatMap(conditionsOn),
  ];
}

function conditionsOn({ name, in: among, notIn, exists, ...bounds }: FieldFilter): Sql[] {
  return [
    among && isAmong(name, among),
    notIn && sql`${isAmong(name, notIn)} IS NOT TRUE`,
    exists !== undefined && sql`(${textIn(name)} IS NOT NULL) = ${exists}`,
    compared(name, '>=', bounds.atLeast),
    compared(name, '<=', bounds.atMost),
    compared(name, '>', bounds.above),
    compared(name, '<', bounds.below),
  ].filter((condition) => condition instanceof Sql);
}

const isNumber = (value: Scalar) => typeof value === 'number' || NUMBER.test(String(value));

/** A spreadsheet writes TRUE, and Python True. */
function writtenForms(value: Scalar): string[] {
  const text = String(value);
  if (!/^(true|false)$/i.test(text)) return [text];
  const word = text.toLowerCase();
  return [word, word.toUpperCase(), word[0].toUpperCase() + word.slice(1)];
}

function isAmong(name: string, values: readonly Scalar[]): Sql {
  const texts = values.flatMap(writtenForms);
  const numbers = values.filter(isNumber).map(String);
  return sql`(CASE WHEN jsonb_typeof(${valueIn(name)}) = 'array'
    THEN EXISTS (SELECT FROM jsonb_array_elements_text(${valueIn(name)}) AS item WHERE item = ANY(${texts}::text[]))
    ELSE ${textIn(name)} = ANY(${texts}::text[]) OR ${numbers.length > 0 ? sql`${numberIn(name)} = ANY(${numbers}::numeric[])` : sql`FALSE`} END)`;
}

/** ISO dates sort as text. Cutting a value to the length of the bound makes "2024-03" cover all of March. */
function compared(name: string, operator: '>=' | '<=' | '>' | '<', limit?: string | number): Sql | undefined {
  if (limit === undefined) return undefined;
  const than = new Sql([operator]);
  const asWritten = sql`left(${textIn(name)}, length(${String(limit)}::text)) ${than} ${String(limit)}`;
  if (!isNumber(limit)) return asWritten;
  // A number such as 2024 may also be a year, where the field holds dates.
  const asYear = sql`CASE WHEN ${textIn(name)} ~ '^[0-9]{4}-[0-9]{2}' THEN left(${textIn(name)}, 4)::numeric END`;
  return sql`coalesce(${numberIn(name)}, ${asYear}) ${than} ${String(limit)}::numeric`;
}
