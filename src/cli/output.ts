import { randomUUID } from 'node:crypto';
import { closeSync, createWriteStream, openSync, statSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { devNull } from 'node:os';
import { Writable, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const BAR_WIDTH = 30;

let onEnded: () => void;
/** Resolves once the command has finished, and all that it printed has been written. */
export const outputEnded = new Promise<void>((resolve) => (onEnded = resolve));

export function endOutput(): void {
  if (process.stdout.writableLength === 0) onEnded();
  else process.stdout.write('', () => onEnded());
}

/**
 * Closes standard output, and discards what is printed later. Node cannot swap a descriptor in one step, so a file
 * that another thread opens, such as one of the database, may take its place before the null device does.
 */
export function closeOutput(): void {
  const sink = new Writable({ write: (_chunk, _encoding, done) => done() });
  process.stdout.write = sink.write.bind(sink);
  closeSync(process.stdout.fd);
  openSync(devNull, 'w');
}

/** A bar on standard error, if that is a terminal. */
export function progressBar(label: string): { update(fraction: number): void; clear(): void } {
  const draw = (line: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${line}`);
  return {
    update: (fraction) =>
      draw(
        `${label} ${'█'.repeat(fraction * BAR_WIDTH).padEnd(BAR_WIDTH, '░')} ${Math.floor(100 * fraction)}%`,
      ),
    clear: () => draw(''),
  };
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined));
}

/** Control characters become spaces, so that a stored text or a file's name cannot steer the terminal. */
export const printable = (line: string): string => line.replace(/\p{Cc}/gu, ' ');

/** Prints rows under a header. */
export function printTable(header: readonly string[], rows: readonly (readonly unknown[])[]): void {
  const lines = [header, ...rows].map((row) => row.map((cell) => printable(String(cell ?? ''))));
  const widths = header.map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  for (const line of lines)
    console.log(
      line
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    );
}

/**
 * A file at `path` stays until the new one is whole and on disk. A pipe or device is written to directly. It returns
 * the number of bytes.
 */
export async function save(body: Readable, path: string, mode?: number): Promise<number> {
  const direct = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
  const partial = `${path}.${randomUUID()}.partial`;
  const file = direct ? createWriteStream(path) : createWriteStream(partial, { mode, flush: true });
  try {
    await pipeline(body, file);
    if (!direct) await rename(partial, path);
    return file.bytesWritten;
  } finally {
    await rm(partial, { force: true });
  }
}
