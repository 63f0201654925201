import { marked } from 'marked';
import { findColumns } from '../columns.js';
import type { ImportOptions } from '../options.js';
import { htmlToText, oneLine } from './html-text.js';

const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=(?:#.*\n|\n)*[\p{L}_][\p{L}\w-]*\s*[:=])([^]*?)\n\1[ \t]*(?:\n|$)/u;

function scalar(value: string): string {
  const [, double, single] = /^"(.*)"$|^'(.*)'$/.exec(value) ?? [];
  return double?.replace(/\\(["\\])/g, '$1') ?? single?.replaceAll("''", "'") ?? value.replace(/\s#\s.*/, '');
}

/**
 * The top-level names of YAML or TOML front matter, each with its text or its list. Values stay as written, as
 * cells of a table do, and what site generators forgive (`title: Part 2: Topics`) is forgiven here.
 */
function parseFrontMatter(source: string): Record<string, unknown> {
  const fields = new Map<string, unknown>();
  for (const entry of source.split(/\n(?=[^\s\]-])/)) {
    const [, name, rest] = /^([\p{L}\w-]+)\s*[:=](.*)$/su.exec(entry.trim()) ?? [];
    if (!name) continue;
    const [first, ...items] = rest.split(/\n[ \t]*- /).map(oneLine);
    fields.set(
      name,
      !first && items.length > 0 ? items.map(scalar) : scalar(oneLine(rest).replace(/^[>|][+-]? /, '')),
    );
  }
  return Object.fromEntries(fields);
}

/** The fields of a Markdown file. Its title is the front matter's, or else the heading that it opens with. */
export function parseMarkdown(source: string, options: ImportOptions): Record<string, unknown> {
  const [matter = '', , fieldsSource = ''] = FRONT_MATTER.exec(source) ?? [];
  const fields = parseFrontMatter(fieldsSource);
  const tokens = marked.lexer(source.slice(matter.length).replace(/^\n+/, ''));
  const [first] = tokens;
  const hasTitle = findColumns(Object.keys(fields), options).title.length > 0;
  if (!hasTitle && first?.type === 'heading' && first.depth === 1) {
    fields.title = htmlToText(marked.parser(tokens.splice(0, 1)));
  }
  return { ...fields, text: htmlToText(marked.parser(tokens)) };
}
