const BAR_WIDTH = 30;

let onEnded: () => void;
/** Resolves once the command has finished, and all that it printed has been written. */
export const outputEnded = new Promise<void>((resolve) => (onEnded = resolve));

export function endOutput(): void {
  if (process.stdout.writableLength === 0) onEnded();
  else process.stdout.write('', () => onEnded());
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

/** Prints rows under a header. Control characters become spaces, so that stored text cannot steer the terminal. */
export function printTable(header: readonly string[], rows: readonly (readonly unknown[])[]): void {
  const lines = [header, ...rows].map((row) =>
    row.map((cell) => String(cell ?? '').replace(/\p{Cc}/gu, ' ')),
  );
  const widths = header.map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  for (const line of lines)
    console.log(
      line
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    );
}
