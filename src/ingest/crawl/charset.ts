import { text as wholeText } from 'node:stream/consumers';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';
import { capped } from '../bytes.js';
import { declaredEncoding, decode, encodingOf } from '../decoding.js';
import { limits } from '../limits.js';
import type { CrawlOptions } from './options.js';
import type { Answer } from './request.js';

/** So many bad bytes are taken for slips, even on a page that has nothing else beyond ASCII. */
const STRAY_BYTES = 10;

/** In the order of the HTML standard: the byte order mark, the header, and then the page's own declaration. */
function declarationOf(body: Buffer, contentType = ''): string | undefined {
  const sniffer = new Sniffer({
    transportLayerEncodingLabel: /charset=["']?([\w:-]+)/i.exec(contentType)?.[1],
  });
  sniffer.write(body);
  // The standard looks at one kilobyte, but browsers also obey a meta element further down.
  return sniffer.resultType === ResultType.DEFAULT ? declaredEncoding(body) : sniffer.encoding;
}

/**
 * A response as text. As in a browser, a stray byte in a declared encoding is replaced. If none is declared, it is an
 * error, since the page may be in any.
 */
export async function textOf({ headers, body }: Answer, options: CrawlOptions): Promise<string> {
  const declared = declarationOf(body!, headers['content-type']);
  const encoding = encodingOf(body!, [declared, options.encoding]);
  const read = (badBytes = options.badBytes) =>
    wholeText(decode(capped([body!], limits.record), encoding, badBytes));
  if (!declared) return read();
  const text = await read(options.badBytes ?? 'replace');
  // Where most letters beyond ASCII had to be replaced, the declaration is wrong and the text would be lost.
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const replaced = count(/\uFFFD/g);
  return replaced > STRAY_BYTES && 2 * replaced > count(/[^\0-\x7f]/g) ? read() : text;
}
