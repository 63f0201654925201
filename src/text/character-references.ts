import { decodeHTMLStrict } from 'entities/decode';

const REFERENCE = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi;

/**
 * Replaces references such as `&eacute;` by their characters. `origins[i]` is the place in `written` of unit
 * `i` of the text, or of its end. Without references there is no result.
 */
export function decodeReferences(written: string): { text: string; origins: Int32Array } | undefined {
  if (!written.includes('&') || written.search(REFERENCE) < 0) return undefined;
  const origins = new Int32Array(written.length + 1);
  let [from, to] = [0, 0];
  const text = written.replace(REFERENCE, (reference, at: number) => {
    const decoded = decodeHTMLStrict(reference);
    if (decoded === reference) return reference;
    while (from < at) origins[to++] = from++;
    origins.fill(at, to, (to += decoded.length));
    from += reference.length;
    return decoded;
  });
  while (from <= written.length) origins[to++] = from++;
  return { text, origins };
}
