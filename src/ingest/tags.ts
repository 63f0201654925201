import { FileFault, isRecord } from './rows.js';

const QUOTED = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g;

function unescape(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code?: string, character?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : character!,
  );
}

function split(text: string, separator: string | undefined): string[] {
  if (separator) return text.split(separator);
  // A list as JSON, Python or YAML writes it into a cell, then Stack Exchange's "<a><b>".
  if (/^\[\s*["'].*["'],?\s*\]$/s.test(text) && text.length < 10_000) {
    return [...text.matchAll(QUOTED)].map(([, double, single]) => unescape(double ?? single));
  }
  if (text.startsWith('<') && text.endsWith('>')) return text.slice(1, -1).split('><');
  return text.replace(/^\[([^[\]]*)\]$/, '$1').split(/[,;|，；、\n]/);
}

function nameOf(tag: unknown): string {
  const name = isRecord(tag) ? tag.name : (tag ?? '');
  if (name !== undefined && typeof name !== 'object') return String(name);
  throw new FileFault('a tag is a list or an object without a "name". Give tags as a list of strings.');
}

/** The distinct tags in a list, or in text that separates them. */
export function parseTags(value: unknown, separator?: string): string[] {
  const tags = Array.isArray(value) ? value.map(nameOf) : split(nameOf(value).trim(), separator);
  return [...new Set(tags.map((tag) => tag.trim()).filter(Boolean))];
}
