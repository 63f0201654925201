import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { TextContent } from 'pdfjs-dist/types/src/display/api.js';
import { FileFault } from '../rows.js';
import { oneLine } from './html-text.js';
import { withoutRunningLines, type PageLine } from './running-lines.js';
import { restoreHyphens } from './soft-hyphens.js';

/** The character maps that PDF.js ships. Chinese, Japanese and Korean text in a font that is not embedded needs them. */
const CHARACTER_MAPS = `${dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))}/cmaps/`;

/** Looking for soft hyphens reads a page twice, so it ends if this many lines have none. */
const LINES_SEARCHED = 200;

function linesOf({ items }: TextContent): PageLine[] {
  const lines: PageLine[] = [];
  let open: PageLine | undefined;
  for (const { str, transform, hasEOL } of items.filter((item) => 'str' in item)) {
    const [, , skew, scale, , y] = transform as number[];
    const size = Math.hypot(skew, scale);
    if (str.trim() && (!open || Math.abs(open.y - y) > Math.max(open.size, size))) {
      open = { text: '', y, size };
      lines.push(open);
    }
    if (open) open.text += str;
    if (hasEOL) open = undefined;
  }
  return lines.map((line) => ({ ...line, text: oneLine(line.text) }));
}

async function readPages(bytes: Uint8Array) {
  // PDF.js takes the bytes over, and would unpack images and print its complaints about fonts.
  const loading = getDocument({
    data: new Uint8Array(bytes),
    cMapUrl: CHARACTER_MAPS,
    isEvalSupported: false,
    maxImageSize: 0,
    verbosity: 0,
  });
  try {
    const pdf = await loading.promise;
    const pages: PageLine[][] = [];
    let linesSeen = 0;
    let hasSoftHyphens = false;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const lines = linesOf(await page.getTextContent());
      if (lines.length > 0 && (hasSoftHyphens || linesSeen < LINES_SEARCHED))
        hasSoftHyphens = (await restoreHyphens(page, lines)) || hasSoftHyphens;
      linesSeen += lines.length;
      pages.push(lines);
      page.cleanup();
    }
    return { pages, info: (await pdf.getMetadata()).info as { Title?: unknown } };
  } catch (error) {
    const isLocked = (error as Error).name === 'PasswordException';
    throw new FileFault(
      isLocked
        ? 'the PDF needs a password. Save a copy without one.'
        : 'this is not a PDF, or it is damaged or cut short. Export or download it again.',
    );
  } finally {
    await loading.destroy();
  }
}

/** The text layer of a PDF, without running headers, footers and page numbers. A scan has no text. */
export async function parsePdf(bytes: Uint8Array) {
  const { pages, info } = await readPages(bytes);
  const bodies = withoutRunningLines(pages).map((lines) => lines.map(({ text }) => text).join('\n'));
  const text = bodies.filter(Boolean).join('\n');
  // The stated title is often a file's name or a template's, so it counts only if the first page shows it.
  const stated = oneLine(String(info.Title ?? ''));
  const title = oneLine(pages[0]?.map((line) => line.text).join(' ') ?? '').includes(stated) ? stated : '';
  const blank = bodies.filter((body) => !body).length;
  return {
    fields: { title, text: title && text.startsWith(`${title}\n`) ? text.slice(title.length + 1) : text },
    warnings:
      text && blank > 0 ? [`${blank} of its ${pages.length} pages have no text, and may be scans.`] : [],
  };
}
