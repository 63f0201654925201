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
const PAGE_NUMBER = /^[-–— ]*(\d{1,3}|[ivx]{1,5})[-–— ]*$/;

function edgeLines(lines: PageLine[], bodySize: number): PageLine[] {
  const heights = [...new Set(lines.map(({ y }) => Math.round(y)))].sort((a, b) => a - b);
  const edges = [...heights.slice(0, EDGE_LINES), ...heights.slice(-EDGE_LINES)];
  return lines.filter(({ y, size }) => edges.includes(Math.round(y)) && size <= HEADING_SCALE * bodySize);
}

/** What a line has in common with its like on other pages: all of it, or all but one number that counts the pages. */
function signaturesOf({ text, y }: PageLine, page: number): string[] {
  const counted = [...text.matchAll(/\d+/g)].map(
    ({ 0: digits, index }) =>
      `${text.slice(0, index)}\0${Number(digits) - page}\0${text.slice(index + digits.length)}`,
  );
  return [text, ...counted].map((signature) => `${Math.round(y)} ${signature}`);
}

/** Whether more than a blank line's space sets a line off from the rest of its page. */
const standsApart = (line: PageLine, lines: PageLine[]) =>
  lines.every((other) => other === line || Math.abs(other.y - line.y) > 2 * line.size);

export function withoutRunningLines(pages: PageLine[][]): PageLine[][] {
  const sizes = pages
    .flat()
    .map(({ size }) => size)
    .sort((a, b) => a - b);
  const edges = pages.map((lines) => edgeLines(lines, sizes[sizes.length >> 1]));
  const counts = new Map<string, number>();
  for (const [page, lines] of edges.entries()) {
    for (const signature of new Set(lines.flatMap((line) => signaturesOf(line, page))))
      counts.set(signature, (counts.get(signature) ?? 0) + 1);
  }
  // A title page often has no header, so in a short document two pages are enough.
  const needed = pages.length > FEWEST_PAGES + 2 ? FEWEST_PAGES : 2;
  return pages.map((lines, page) => {
    const running = edges[page].filter(
      (line) =>
        signaturesOf(line, page).some((signature) => counts.get(signature)! >= needed) ||
        (PAGE_NUMBER.test(line.text) && standsApart(line, lines)),
    );
    return lines.filter((line) => !running.includes(line));
  });
}
