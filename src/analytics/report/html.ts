/** Markup in which whatever is put in is text, unless it is itself markup. */
import { escapeUTF8 } from 'entities/escape';

export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | null | undefined | false | readonly Content[];

export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(parts.reduce((markup, part, i) => markup + markupOf(contents[i - 1]) + part));
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  return content === null || content === undefined || content === false ? '' : escapeUTF8(String(content));
}

export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
export const count = (number: number) => number.toLocaleString('en');
export const probability = (p: number | null) =>
  p === null ? 'untestable' : p < 0.001 ? '< 0.001' : p.toFixed(3);

/** A difference of shares in percentage points, with its sign, and with decimals that show `largest` to three digits. */
export function points(difference: number, largest: number): string {
  const decimals = Math.min(6, Math.max(1, 2 - Math.floor(Math.log10(100 * largest))));
  return `${difference < 0 ? '−' : '+'}${Math.abs(100 * difference).toFixed(decimals)}`;
}
