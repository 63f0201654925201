import { foldTag } from '../fold-tag.js';
import { FileFault, isRecord } from './rows.js';

const QUOTED = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g;
/** A list, set or tuple as JSON, Python, NumPy, R or PostgreSQL writes it into a cell. */
const COLLECTION = /^(?:\[(.*)\]|\{(.*)\}|(?:c|set|character)?\(\s*(["'].*|0?)\))$/s;

function unescape(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code?: string, character?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : character!,
  );
}

function split(text: string, separator: string | undefined): string[] {
  if (separator) return text.split(separator);
  if (text.startsWith('<') && text.endsWith('>')) return text.slice(1, -1).split(/>[\s,;]*</);
  if (/^#[^\s#,]+(\s+#[^\s#,]+)+$/.test(text)) return text.split(/\s+/);
  const [, list, set, tuple] = COLLECTION.exec(text) ?? [];
  const inner = list ?? set ?? tuple?.replace(/^0$/, '');
  if (inner !== undefined && /^\s*["'].*["'],?\s*$/s.test(inner) && text.length < 10_000) {
    return [...inner.matchAll(QUOTED)].map(([, double, single]) => unescape(double ?? single));
  }
  const isBare = inner !== undefined && !/[[\]{}]/.test(inner);
  return (isBare ? inner.replaceAll('"', '') : text).split(/[,;|，；、\n]/);
}

/**
 * Whether spaces separate the tags in a column, as help desks write them: "billing refund_request". An underscore
 * stands for the space inside a tag, so one that has both is several.
 */
export const areSpaced = (texts: string[]) =>
  texts.some((text) => text.includes('_') && text.includes(' ')) &&
  texts.every((text) => /^[\p{L}\p{N}_ /-]*$/u.test(text));

function nameOf(tag: unknown): string {
  const name = isRecord(tag) ? (tag.name ?? tag.tag ?? tag.text ?? tag.title) : (tag ?? '');
  if (name !== undefined && typeof name !== 'object') return String(name);
  throw new FileFault('a tag is a list or an object without a "name". Give tags as a list of strings.');
}

/** The distinct tags in a list, or in text that separates them, each in its first spelling. */
export function parseTags(value: unknown, separator?: string): string[] {
  const written = Array.isArray(value) ? value.map(nameOf) : split(nameOf(value).trim(), separator);
  const tags = written.map((tag) => tag.trim()).filter(Boolean);
  if (tags.length < 2) return tags;
  const spellings = new Map<string, string>();
  for (const tag of tags) {
    const folded = foldTag(tag);
    if (!spellings.has(folded)) spellings.set(folded, tag);
  }
  return [...spellings.values()];
}
