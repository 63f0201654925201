/**
 * Some fonts map the hyphen that they draw to the soft hyphen, U+00AD. PDF.js leaves that out of a page's text, so a
 * word that is broken at a line's end would stay in two pieces. The page's drawing instructions still have it.
 */
import { AnnotationMode, OPS } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { PDFPageProxy } from 'pdfjs-dist/types/src/display/api.js';
import type { PageLine } from './running-lines.js';

/** A place on a page is known by so many letters before it. */
const CONTEXT = 16;

const lastLetters = (text: string) => text.normalize('NFKC').replace(/\P{L}/gu, '').slice(-CONTEXT);

/** Puts the soft hyphens back at the ends of a page's lines, and tells whether the page has any. */
export async function restoreHyphens(page: PDFPageProxy, lines: PageLine[]): Promise<boolean> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  // Among the glyphs stand numbers, which move the pen.
  const glyphs: { unicode?: string }[] = argsArray.flatMap((args, at) =>
    fnArray[at] === OPS.showText ? args[0] : [],
  );
  const pieces = glyphs
    .map((glyph) => glyph?.unicode ?? '')
    .join('')
    .split('\xAD');
  let before = '';
  const places = new Set(pieces.slice(0, -1).map((piece) => (before = lastLetters(before + piece))));
  before = '';
  for (const line of lines) {
    before = lastLetters(before + line.text);
    if (places.has(before) && /\p{L}$/u.test(line.text)) line.text += '-';
  }
  return places.size > 0;
}
