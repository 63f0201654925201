/** Running headers, footers and page numbers: lines at the edge of a page that come again, at that height, on others. */

export interface PageLine {
  text: string;
  /** The height of its baseline, and the size of its font, in points. */
  y: number;
  size: number;
}

/** A header or a footer has at most this many lines. */
const EDGE_LINES = 2;
/** A line on this many pages is a running one. That finds those of a short chapter, and of left or right pages. */
const FEWEST_PAGES = 3;
/** A line in type this much larger than the page's usual type is a heading, such as "Chapter 2". */
const HEADING_SCALE = 1.15;
const LONGEST_LINE = 200;
const PAGE_NUMBER = /^[-–— ]*(\d{1,3}|[ivx]{1,5})[-–— ]*$/;

function edgeLines(lines: PageLine[], bodySize: number): PageLine[] {
  const heights = [...new Set(lines.map(({ y }) => Math.round(y)))].sort((a, b) => a - b);
  const edges = [...heights.slice(0, EDGE_LINES), ...heights.slice(-EDGE_LINES)];
  return lines.filter(({ y, size }) => edges.includes(Math.round(y)) && size <= HEADING_SCALE * bodySize);
}

/** Whether more than a blank line's space sets a line off from the rest of its page. */
const standsApart = (line: PageLine, lines: PageLine[]) =>
  lines.every((other) => other === line || Math.abs(other.y - line.y) > 2 * line.size);

/** Whether two lines could be of one paragraph. */
const adjoin = (a: PageLine, b: PageLine) =>
  Math.abs(a.size - b.size) < 0.1 && Math.abs(a.y - b.y) < 1.5 * a.size;

/**
 * What a line may have in common with its like on other pages: all of it, or all but a number that counts the pages.
 * If it stands apart and starts or ends with that number, the rest may be the name of any chapter.
 */
function signaturesOf(line: PageLine, lines: PageLine[], page: number): string[] {
  const signatures = [line.text];
  for (const { 0: digits, index } of line.text.slice(0, LONGEST_LINE).matchAll(/\d+/g)) {
    const count = `\0${Number(digits) - page}\0`;
    const before = line.text.slice(0, index);
    const after = line.text.slice(index + digits.length);
    signatures.push(before + count + after);
    if (!(before && after) && standsApart(line, lines)) signatures.push(count);
  }
  return signatures.map((signature) => `${Math.round(line.y)} ${signature}`);
}

export function withoutRunningLines(pages: PageLine[][]): PageLine[][] {
  const sizes = pages
    .flat()
    .map(({ size }) => size)
    .sort((a, b) => a - b);
  const edges = pages.map((lines) => edgeLines(lines, sizes[sizes.length >> 1]));
  const counts = new Map<string, number>();
  for (const [page, lines] of edges.entries()) {
    for (const signature of new Set(lines.flatMap((line) => signaturesOf(line, pages[page], page))))
      counts.set(signature, (counts.get(signature) ?? 0) + 1);
  }
  // A title page often has no header, so in a short document two pages are enough.
  const needed = pages.length > FEWEST_PAGES + 2 ? FEWEST_PAGES : 2;
  const bodies = pages.map((lines, page) => {
    const pageOfPages = new RegExp(`(^| )${page + 1} ?(/|of) ?${pages.length}$`);
    const isRunning = (line: PageLine) =>
      signaturesOf(line, lines, page).some((signature) => counts.get(signature)! >= needed) ||
      ((PAGE_NUMBER.test(line.text) || pageOfPages.test(line.text)) && standsApart(line, lines));
    const running = new Set(edges[page].filter(isRunning));
    // A line that belongs to a paragraph of the body stays, though other pages happen to start or end alike.
    for (let round = 0; round < EDGE_LINES; round++) {
      for (const line of running)
        if (lines.some((other) => !running.has(other) && adjoin(line, other))) running.delete(line);
    }
    return lines.filter((line) => !running.has(line));
  });
  return bodies.some((lines) => lines.length > 0) ? bodies : pages;
}
