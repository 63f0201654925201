import { messageOf, quote } from '../../errors.js';
import { findColumns, hasText } from '../columns.js';
import type { Text } from '../decoding.js';
import type { ImportOptions } from '../options.js';
import { countLineBreaks, FileFault, isRecord, rowFrom, type Row } from '../rows.js';
import { checkRecordSize, readLines, textRow } from './lines.js';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LIST_NAMES = /^(documents|docs|data|items|records|rows|results|posts|articles|entries)$/i;

/** Parses JSON, keeping as strings the long ids that a double would round into one another. */
function parseJson(json: string, line: number): unknown {
  try {
    const value: unknown = JSON.parse(json);
    if (!/[:,[]\s*-?\d{16}/.test(json)) return value;
    const isLong = (token: string) => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
    return JSON.parse(json.replace(STRING_OR_NUMBER, (token) => (isLong(token) ? `"${token}"` : token)));
  } catch (error) {
    const [cause, position = 0] = messageOf(error).split(/(?: in JSON)? at position (\d+)/);
    const place = line + countLineBreaks(json.slice(0, Number(position)));
    throw new FileFault(`this is not valid JSON (${cause.replace(/\s+/g, ' ').toWellFormed()}).`, place);
  }
}

function toRow(value: unknown, line: number): Row {
  if (typeof value === 'string') return textRow(value, line);
  if (isRecord(value)) return rowFrom(value, line);
  const found = Array.isArray(value) ? 'a list' : quote(value);
  throw new FileFault(`expected an object such as {"text": "…"} or a string, but found ${found}.`, line);
}

export const readJsonLines = (text: Text) =>
  readLines(text, (json, line) => toRow(parseJson(json, line), line));

/** The rows of an outermost value: itself, or the list that it wraps, as in `{"data": {"posts": […]}}`. */
function unwrap(value: unknown, line: number, options: ImportOptions): Row[] {
  let inner = value;
  const path: string[] = [];
  while (isRecord(inner)) {
    const entries = Object.entries(inner).filter(([, member]) => typeof member === 'object' && member);
    const lists = entries.filter(([, member]) => Array.isArray(member) && isRecord(member[0]));
    const named = entries.find(([name, member]) => LIST_NAMES.test(name) && !isRecord(member));
    const layout = findColumns(Object.keys(inner), options);
    // A list's own title or description does not make it a document; a column called "text" does.
    const text = Object.keys(inner)[layout.text[0]];
    if (hasText(layout, options) && (!named || /^(text|body|content)$/i.test(text))) break;
    const next = named ?? (lists.length === 1 ? lists[0] : entries.length === 1 ? entries[0] : undefined);
    if (!next) break;
    path.push(next[0]);
    inner = next[1];
  }
  if (!Array.isArray(inner) || !(LIST_NAMES.test(path.at(-1)!) || isRecord(inner[0])))
    return [toRow(value, line)];
  const name = quote(path.join('.'));
  return inner.map((item, index) => ({ ...toRow(item, line), place: `item ${index + 1} of ${name}` }));
}

/**
 * Streams a list of records, or records that follow one another. It only finds where each begins and ends, which
 * gives the line for an error; JSON.parse does the rest.
 */
export async function* readJson(text: Text, options: ImportOptions): AsyncIterable<Row[]> {
  let expected: 'outermost' | 'item' | 'comma' = 'outermost';
  let [line, firstLine, depth] = [1, 1, 0];
  let [inString, escaped] = [false, false];
  let open = '';

  for await (const piece of text) {
    const batches: Row[][] = [];
    let start = 0;
    for (let at = 0; at < piece.length; at++) {
      const character = piece[at];
      if (character === '\n') line++;
      if (inString) {
        if (character === '\n')
          throw new FileFault('this is not valid JSON (a string is not closed).', line - 1);
        inString = escaped || character !== '"';
        escaped = !escaped && character === '\\';
      } else if (depth > 0) {
        if (character === '"') inString = true;
        else if (character === '{' || character === '[') depth++;
        else if (character === '}' || character === ']') depth--;
      } else {
        if (character === '[' && expected === 'outermost') expected = 'item';
        else if (character === ']' && expected !== 'outermost') expected = 'outermost';
        else if (character === ',' && expected === 'comma') expected = 'item';
        else if ((character === '{' || character === '"') && expected !== 'comma') {
          [start, firstLine, inString, depth] = [at, line, character === '"', character === '{' ? 1 : 0];
        } else if (character.trim()) {
          const wanted = expected === 'comma' ? 'a comma' : 'a JSON object such as {"text": "…"} or a string';
          throw new FileFault(`expected ${wanted}, but found ${quote(piece.slice(at, at + 20))}.`, line);
        }
        continue;
      }
      if (inString || depth > 0) continue;

      const value = parseJson(open + piece.slice(start, at + 1), firstLine);
      batches.push(expected === 'item' ? [toRow(value, firstLine)] : unwrap(value, firstLine, options));
      if (expected === 'item') expected = 'comma';
      open = '';
    }
    if (inString || depth > 0) open += piece.slice(start);
    checkRecordSize(open.length, firstLine, 'Write the documents as a bare list, or as JSON Lines.');
    yield batches.flat();
  }
  if (open) parseJson(open, firstLine);
  if (expected !== 'outermost') throw new FileFault('the list is not closed: the file is cut short.', line);
}
