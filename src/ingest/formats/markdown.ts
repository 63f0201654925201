import { marked } from 'marked';
import { chosenColumn, usuallyHolding } from '../columns/names.js';
import type { ImportOptions } from '../options.js';
import { splitFrontMatter } from './front-matter.js';
import { htmlToText } from './html-text.js';

/** The fields of a Markdown file. Its title is the front matter's, or else the heading that it opens with. */
export async function parseMarkdown(
  source: string,
  options: ImportOptions,
): Promise<Record<string, unknown>> {
  const { fields, body } = await splitFrontMatter(source);
  const tokens = marked.lexer(body.replace(/^\n+/, ''));
  const [first] = tokens;
  const [title = chosenColumn('title', options)] = usuallyHolding('title', Object.keys(fields));
  if (!(title && title in fields) && first?.type === 'heading' && first.depth === 1) {
    fields.title = htmlToText(marked.parser(tokens.splice(0, 1)));
  }
  return { ...fields, text: htmlToText(marked.parser(tokens)) };
}
