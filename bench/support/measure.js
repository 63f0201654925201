import { readFileSync } from 'node:fs';

const named = process.argv.slice(2).filter((word) => !word.startsWith('--'));

/** Whether the command line names this part of a benchmark, or names none. */
export const wanted = (part) => named.length === 0 || named.includes(part);
export const isLarge = process.argv.includes('--large');

/** What `work` returns, and the seconds it took. */
export async function timed(work) {
  const started = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - started) / 1000 };
}

export function quantile(values, share) {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

export const median = (values) => quantile(values, 0.5);

/** For runs of a second or so, which one hiccup would spoil. */
export const middleOfThree = (run) => [run(), run(), run()].sort((a, b) => a.seconds - b.seconds)[1];

/** Prints rows of like objects as a Markdown table. */
export function printTable(title, rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cell = (value) =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : (value ?? '');
  const lines = [
    columns,
    columns.map(() => '---'),
    ...rows.map((row) => columns.map((column) => cell(row[column]))),
  ];
  console.log(`\n### ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}

/** A process's resident memory now, or with "VmHWM" at its peak. Linux only. */
export const residentMegabytes = (pid, field = 'VmRSS') =>
  new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;
