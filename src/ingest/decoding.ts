import { isAscii, isUtf8 } from 'node:buffer';
import type { Bytes } from './bytes.js';
import { encodingOption, setting, type ImportOptions } from './options.js';
import { countLineBreaks, FileFault } from './rows.js';

/** Text in pieces, with every line end written as "\n". */
export type Text = AsyncIterable<string>;

const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };

const REMEDY =
  `Save it as UTF-8, or name its encoding: ${setting('encoding', 'windows-1252')} for Western text, ` +
  'gb18030 for simplified Chinese, big5 for traditional Chinese, utf-16le for "Unicode text".';

type BadBytes = ImportOptions['badBytes'];

function undecodable(encoding: string, line: number): FileFault {
  const replace = `If only a few characters are damaged, set ${setting('badBytes', 'replace')}.`;
  const remedy =
    encoding === 'utf-8' ? `${REMEDY} ${replace}` : `${replace} Otherwise name another encoding.`;
  return new FileFault(`this is not ${encoding.toUpperCase()} text. ${remedy}`, line);
}

/** The encoding that an XML declaration or an HTML meta element names. */
export function declaredEncoding(head: Buffer): string | undefined {
  const declaration = /<(?:\?xml\s[^<>]{0,200}?encoding|meta\s[^<>]{0,200}?charset)\s*=\s*["']?([\w:-]+)/i;
  return declaration.exec(head.toString('latin1'))?.[1];
}

/**
 * Nothing is guessed from the look of the text: a file is UTF-8 unless its byte order mark or the first of
 * `labels` that names another encoding says otherwise. A label gives way to well-formed UTF-8, because saved
 * pages keep declarations that no longer hold, and obeying those would garble the text without an error.
 */
export function encodingOf(head: Buffer, labels: (string | undefined)[]): string {
  const start = head.toString('hex', 0, 4);
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => start.startsWith(mark));
  if (marked) return marked[1];

  // The head may end inside a character.
  const whole = head.subarray(0, head.findLastIndex((byte) => byte < 0x80 || byte >= 0xc0) >>> 0);
  if ([head, whole].some((bytes) => !isAscii(bytes) && isUtf8(bytes))) return 'utf-8';
  const named = labels
    .filter((label) => label && encodingOption.safeParse(label).success)
    .map((label) => new TextDecoder(label).encoding)
    .find((encoding) => encoding !== 'utf-8');
  if (!named && /^(..00..00|00..00..)$/.test(start))
    throw new FileFault(`this is not UTF-8 text. ${REMEDY}`, 1);
  // The Encoding Standard decodes GBK as its superset, which Node's decoder does not do by itself.
  return named === 'gbk' ? 'gb18030' : (named ?? 'utf-8');
}

const withPlainLineEnds = (text: string) => text.replace(/\r\n?/g, '\n');

/**
 * Decodes chunk after chunk; a call without a chunk ends the text. Streaming also avoids Node 20's
 * shortcut that mistakes windows-1252 for Latin-1.
 */
function decoderOf(encoding: string, badBytes: BadBytes) {
  const decoder = new TextDecoder(encoding, { fatal: badBytes !== 'replace' });
  let line = 1;
  let afterReturn = false;

  return (chunk?: Uint8Array): string => {
    let text: string;
    try {
      text = decoder.decode(chunk, { stream: Boolean(chunk) });
    } catch {
      // The chunk may begin inside a sound character, which is not the damage.
      const lenient = withPlainLineEnds(new TextDecoder(encoding).decode(chunk)).replace(/^\uFFFD+/, '');
      const place = line + countLineBreaks(lenient.slice(0, Math.max(0, lenient.indexOf('\uFFFD'))));
      throw undecodable(encoding, place);
    }
    const plain = withPlainLineEnds(afterReturn && text.startsWith('\n') ? text.slice(1) : text);
    if (text) afterReturn = text.endsWith('\r');
    line += countLineBreaks(plain);
    return plain;
  };
}

/** The start of a file as text, for a look at its layout. */
export const decodeHead = (head: Uint8Array, encoding: string, badBytes: BadBytes) =>
  decoderOf(encoding, badBytes)(head);

export async function* decode(bytes: Bytes, encoding: string, badBytes?: BadBytes): Text {
  const next = decoderOf(encoding, badBytes);
  for await (const chunk of bytes) yield next(chunk);
  yield next();
}
