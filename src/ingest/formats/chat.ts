/** Chat logs, in which a message begins with its time and its writer: "25/03/2024, 14:30 - Ann: Hello". */
import { splitLines } from '../../split-lines.js';
import type { Text } from '../decoding.js';
import { setting } from '../options.js';
import { FileFault, rowFrom, type Row } from '../rows.js';
import type { Warnings } from '../warnings.js';
import { checkRecordSize } from './lines.js';

/** A date and a time of day, in brackets or before a dash. */
const TIME = /^\[?(\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?\s\D{0,3}\d\d?:\d\d[^\]-]{0,10}?)(?:\]|\s\p{Pd})\s/u;
/** The program's own notices, such as "Ann left", have no writer. */
const WRITER = /^([^:]{1,60}):\s/;
/** In characters, of all the lines above the first message. */
const LONGEST_TITLE = 300;
const DIRECTION_MARKS = /[\u200E\u200F]/g;

function parseLine(line: string) {
  const [stamp = '', sent] = TIME.exec(line) ?? [];
  const [name = '', author] = WRITER.exec(line.slice(stamp.length)) ?? [];
  return sent ? { sent, author, text: line.slice(stamp.length + name.length) } : undefined;
}

/** A chat opens with a time, perhaps under a title, and its writers take turns. */
export function isChat(head: string): boolean {
  const lines = head.slice(0, 4000).replace(DIRECTION_MARKS, '').split('\n');
  const first = lines.findIndex((line) => TIME.test(line));
  if (first < 0 || lines.slice(0, first).join('\n').length > LONGEST_TITLE) return false;
  const authors = lines.flatMap((line) => parseLine(line)?.author ?? []);
  // Under a title, a few such lines may be a quotation in an article.
  const isMostlyMessages = authors.length >= lines.slice(first).filter((line) => line.trim()).length / 2;
  return new Set(authors).size > 1 && (first === 0 || isMostlyMessages);
}

/** A line with no time goes on with the message before it. */
export async function* readChat(text: Text, warnings: Warnings): AsyncIterable<Row[]> {
  let message: ReturnType<typeof parseLine>;
  let firstLine = 1;
  let line = 0;
  let titleLength = 0;
  const close = (): Row[] => {
    if (message?.author) return [rowFrom(message, firstLine)];
    if (message) warnings.count('left out # notice(s) that nobody wrote', firstLine);
    return [];
  };
  const checkSize = (size: number) => checkRecordSize(size, firstLine, 'Export the chat again.');

  for await (const lines of splitLines(text, checkSize)) {
    const rows: Row[] = [];
    for (const written of lines) {
      line++;
      const content = written.replace(DIRECTION_MARKS, '');
      const next = parseLine(content);
      if (next) {
        rows.push(...close());
        message = next;
        firstLine = line;
      } else if (message) {
        message.text += `\n${content}`;
        checkSize(message.text.length);
      } else if (content.trim()) {
        warnings.count('left out # line(s) above the first message', line);
        titleLength += content.length;
        if (titleLength <= LONGEST_TITLE) continue;
        const remedy = `If this is no chat, set ${setting('format', 'text')} or lines.`;
        throw new FileFault(`expected a date and a time before the first message. ${remedy}`, line);
      }
    }
    yield rows;
  }
  yield close();
}
