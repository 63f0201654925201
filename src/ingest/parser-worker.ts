import { parentPort } from 'node:worker_threads';
import { LatentError, messageOf } from '../errors.js';
import type { ResultRules } from './crawl/options.js';
import type { ImportOptions } from './options.js';
import { FileFault, type ParsedFile } from './rows.js';

const ROWS_PER_BATCH = 1000;

/** As JSON, a large file crosses to the other thread in one copy and is unpacked there a batch at a time. */
function packed({ rows, warnings }: ParsedFile) {
  const batches: string[] = [];
  for (let start = 0; start < rows.length; start += ROWS_PER_BATCH) {
    batches.push(JSON.stringify(rows.slice(start, start + ROWS_PER_BATCH)));
  }
  return { batches, warnings };
}

/** Each task loads its own libraries, so that reading Markdown does not wait for a DOM. */
const tasks = {
  markdown: async (text: string, options: ImportOptions) =>
    (await import('./formats/markdown.js')).parseMarkdown(text, options),
  page: async (html: string) => (await import('./formats/page.js')).parsePage(html),
  feed: async (xml: string, base?: string) =>
    packed((await import('./formats/feed.js')).parseFeed(xml, base)),
  workbook: async (bytes: Uint8Array, options: ImportOptions) =>
    packed(await (await import('./formats/workbook.js')).parseWorkbook(bytes, options)),
  visit: async (html: string, url: string, rules?: ResultRules) =>
    (await import('./crawl/visit.js')).visit(html, url, rules),
};

export type Tasks = typeof tasks;
export type Reply =
  { result: unknown } | { fault: Pick<FileFault, 'message' | 'place' | 'code' | 'columns'> };

function faultOf(error: unknown) {
  if (error instanceof FileFault) return { ...error, message: error.message };
  if (error instanceof LatentError) return { message: error.message, code: error.code };
  return { message: `the file cannot be parsed (${messageOf(error)}).`, code: 'BAD_FILE' as const };
}

parentPort!.on('message', ({ task, inputs }: { task: keyof Tasks; inputs: unknown[] }) => {
  const reply = (message: Reply) => parentPort!.postMessage(message);
  (Reflect.apply(tasks[task], undefined, inputs) as Promise<unknown>).then(
    (result) => reply({ result }),
    (error) => reply({ fault: faultOf(error) }),
  );
});
