/** Reference lists, in which each line starts with the tag of a field. A record's columns are named by those tags. */
import { splitLines } from '../../split-lines.js';
import { isReferenceTag } from '../columns/names.js';
import { firstDate } from '../dates.js';
import type { Text } from '../decoding.js';
import { setting } from '../options.js';
import { FileFault, rowFrom, type Row } from '../rows.js';
import { checkRecordSize } from './lines.js';

interface Style {
  /** The first line of a record. */
  start: RegExp;
  /** A line that begins a field: its tag, and its value. Other lines go on with the field before. */
  field: RegExp;
  /** The tag that closes a record, where the style has one. */
  end?: string;
  /** The tags whose further lines are further items, and not the rest of a sentence. */
  lists?: RegExp;
}

const STYLES: Record<string, Style> = {
  ris: { start: /^TY {1,2}- /, field: /^([A-Z][A-Z\d]) {1,2}-(?: (.*))?$/, end: 'ER', lists: /^KW$/ },
  pubMed: { start: /^PMID- /, field: /^(?=.{4}-)([A-Z]{2,4}) *- ?(.*)$/ },
  webOfScience: {
    start: /^PT [A-Z]$/,
    field: /^([A-Z][A-Z\d])(?: (.*))?$/,
    end: 'ER',
    lists: /^(AU|AF|CR|C1)$/,
  },
  // CNKI offers these four.
  refWorks: { start: /^RT [A-Z][a-z]+/, field: /^([A-Z][A-Z\d])(?: (.*))?$/ },
  endNote: { start: /^%0 /, field: /^(%\S)(?: (.*))?$/, lists: /^%K$/ },
  noteExpress: { start: /^\{Reference Type\}:/, field: /^\{([^{}]+)\}: ?(.*)$/ },
  cnki: { start: /^(SrcDatabase-来源库|DataType): /, field: /^(DataType|[A-Za-z]+-[^:\s]+): ?(.*)$/ },
};

/** Databases put a few lines about themselves above the first record. */
const PREAMBLE_LINES = 8;

/**
 * Lists that were pasted together keep their byte order marks, and one that went through a web page or a word
 * processor has other spaces and dashes after its tags.
 */
const asExported = (line: string) =>
  line
    .replace(/^\uFEFF/, '')
    .replace(/^[A-Z%][A-Z\d]{1,3}[\p{Zs}\p{Pd}]+/u, (tag) =>
      tag.replace(/\p{Zs}/gu, ' ').replace(/\p{Pd}/u, '-'),
    )
    .trimEnd();

export function referenceStyleOf(head: string): Style | undefined {
  const lines = head.slice(0, 4000).split('\n').map(asExported).filter(Boolean);
  return Object.values(STYLES).find(({ start, field }) =>
    lines.slice(0, PREAMBLE_LINES).some((line, at) => start.test(line) && field.test(lines[at + 1] ?? '')),
  );
}

function valueOf(tag: string, items: string[]): unknown {
  if (isReferenceTag('tags', tag)) {
    // A comma may be part of a subject heading, and PubMed marks the main ones with a star.
    return items.flatMap((item) => item.replaceAll('*', '').split(/[;；]/));
  }
  if (isReferenceTag('date', tag)) {
    // RIS writes "2020///", and PubMed "2020 Mar-Apr" or "2020 Spring".
    const [date] = items;
    return firstDate([
      date.replace(/\/+\D*$/, ''),
      /^\d{4} [A-Z][a-z]{2}\b/.exec(date)?.[0],
      /\d{4}/.exec(date)?.[0],
    ]);
  }
  if (isReferenceTag('url', tag)) return items[0];
  return items.join(isReferenceTag('text', tag) ? '\n' : '; ');
}

export async function* readReferences(text: Text, head: string): AsyncIterable<Row[]> {
  const style = referenceStyleOf(head);
  if (!style) {
    const remedy = `Export it as RIS, or, if it is a table, set ${setting('format', 'csv')}.`;
    throw new FileFault(`this is no reference list of RIS, PubMed, Web of Science or CNKI. ${remedy}`, 1);
  }
  let record: { line: number; size: number; fields: Map<string, string[]> } | undefined;
  let tag = '';
  let line = 0;
  const close = (): Row[] => {
    if (!record) return [];
    const fields = [...record.fields].map(([tag, items]) => [tag, valueOf(tag, items)]);
    const row = rowFrom(Object.fromEntries(fields), record.line);
    record = undefined;
    return [row];
  };
  const checkSize = (size: number) => checkRecordSize(size, line, 'Export the list again.');

  for await (const lines of splitLines(text, checkSize)) {
    const rows: Row[] = [];
    for (const written of lines) {
      line++;
      const content = asExported(written);
      // CNKI's own style may open with both of its first lines.
      if (style.start.test(content) && record?.fields.size !== 1) {
        rows.push(...close());
        record = { line, size: 0, fields: new Map() };
      }
      if (!record || !content) continue;
      checkSize((record.size += content.length));
      const [, newTag, value = ''] = style.field.exec(content) ?? [];
      if (newTag && newTag === style.end) {
        rows.push(...close());
        continue;
      }
      tag = newTag ?? tag;
      const items = record.fields.get(tag) ?? [];
      if (newTag) items.push(value.trim());
      else items.push(style.lists?.test(tag) ? content.trim() : `${items.pop() ?? ''} ${content.trim()}`);
      record.fields.set(tag, items);
    }
    yield rows;
  }
  if (record && style.end) {
    throw new FileFault(
      `the last record has no ${style.end} line, so the file is cut short. Export it again.`,
      record.line,
    );
  }
  yield close();
}
