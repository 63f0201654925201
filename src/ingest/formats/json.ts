import { text as wholeText } from 'node:stream/consumers';
import { messageOf, quote } from '../../errors.js';
import type { Text } from '../decoding.js';
import { countLineBreaks, FileFault, type Row } from '../rows.js';
import type { JsonLayout } from './json-layouts.js';
import { checkRecordSize, readLines } from './lines.js';

const MAY_NEED_MENDING = /[:,[]\s*(NaN|-?Infinity|-?\d{16})/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity|-?\d[\d.eE+-]*/g;

/** What makes a script of JSON, as in the archive of a Twitter account: "window.YTD.tweets.part0 = ". */
export const ASSIGNMENT = /^[a-z_$][\w$.]{0,100} ?= ?(?=\[\s*\{\s*")/i;

function mended(token: string): string {
  if (/^(NaN|-?Infinity)$/.test(token)) return 'null';
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

/** Parses JSON. Python's NaN is a missing value, and long ids, which a double would round, are kept as strings. */
function parseJson(json: string, line: number): unknown {
  try {
    return JSON.parse(MAY_NEED_MENDING.test(json) ? json.replace(STRING_OR_NUMBER, mended) : json);
  } catch (error) {
    const [cause, position = 0] = messageOf(error).split(/(?: in JSON)? at position (\d+)/);
    const place = line + countLineBreaks(json.slice(0, Number(position)));
    throw new FileFault(`this is not valid JSON (${cause.replace(/\s+/g, ' ').toWellFormed()}).`, place);
  }
}

export const readJsonLines = (text: Text, layout: JsonLayout) =>
  readLines(text, (json, line) => layout.rowsOf(parseJson(json, line), line, true));

/** A list of lists is read whole, since its first rows decide which is the header. */
export async function* readJsonGrid(text: Text, layout: JsonLayout): AsyncIterable<Row[]> {
  yield layout.rowsOf(parseJson(await wholeText(text), 1), 1, false);
}

/**
 * Streams a list of records, or records that follow one another. It only finds where each begins and ends, which
 * gives the line for an error; JSON.parse does the rest. `head` is the start of the text.
 */
export async function* readJson(text: Text, head: string, layout: JsonLayout): AsyncIterable<Row[]> {
  let toSkip = ASSIGNMENT.exec(head)?.[0].length ?? 0;
  let expected: 'outermost' | 'item' | 'comma' = 'outermost';
  let line = 1;
  let firstLine = 1;
  let depth = 0;
  let inString = false;
  let escaped = false;
  let open = '';

  for await (const piece of text) {
    const batches: Row[][] = [];
    let start = 0;
    for (let at = toSkip; at < piece.length; at++) {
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
          start = at;
          firstLine = line;
          inString = character === '"';
          depth = inString ? 0 : 1;
        } else if (character.trim()) {
          const wanted = expected === 'comma' ? 'a comma' : 'a JSON object such as {"text": "…"} or a string';
          throw new FileFault(`expected ${wanted}, but found ${quote(piece.slice(at, at + 20))}.`, line);
        }
        continue;
      }
      if (inString || depth > 0) continue;

      const value = parseJson(open + piece.slice(start, at + 1), firstLine);
      batches.push(layout.rowsOf(value, firstLine, expected === 'item'));
      if (expected === 'item') expected = 'comma';
      open = '';
    }
    toSkip = Math.max(0, toSkip - piece.length);
    if (inString || depth > 0) open += piece.slice(start);
    checkRecordSize(open.length, firstLine, 'Write the documents as a bare list, or as JSON Lines.');
    yield batches.flat();
  }
  if (open) parseJson(open, firstLine);
  if (expected !== 'outermost') throw new FileFault('the list is not closed: the file is cut short.', line);
}
