import { extractTextItems, getDocumentProxy, getMeta, type StructuredTextItem } from 'unpdf';
import { FileFault } from '../rows.js';
import { oneLine } from './html-text.js';
import { withoutRunningLines, type PageLine } from './running-lines.js';

function linesOf(items: StructuredTextItem[]): PageLine[] {
  const lines: PageLine[] = [];
  let open: PageLine | undefined;
  for (const { str, y, fontSize, hasEOL } of items) {
    if (str.trim() && (!open || Math.abs(open.y - y) > Math.max(open.size, fontSize))) {
      open = { text: '', y, size: fontSize };
      lines.push(open);
    }
    if (open) open.text += str;
    if (hasEOL) open = undefined;
  }
  return lines.map((line) => ({ ...line, text: oneLine(line.text) }));
}

async function readPages(bytes: Uint8Array) {
  try {
    // PDF.js takes the bytes over, and would print its complaints about fonts.
    const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
    try {
      return { pages: (await extractTextItems(pdf)).items.map(linesOf), info: (await getMeta(pdf)).info };
    } finally {
      await pdf.loadingTask.destroy();
    }
  } catch (error) {
    const isLocked = (error as Error).name === 'PasswordException';
    throw new FileFault(
      isLocked
        ? 'the PDF needs a password. Save a copy without one.'
        : 'this is not a PDF, or it is damaged or cut short. Export or download it again.',
    );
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
