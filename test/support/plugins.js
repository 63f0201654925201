import { sparseMatrix } from '#dist/math/sparse-builder';
import { fitPlugin } from '#dist/plugins/host';
import { PluginRegistry } from '#dist/plugins/registry';
import { stoppingInput } from '#dist/plugins/stopping';

/** Fits a built-in plugin to a matrix written out in full, from a random start unless it names another. */
export function fitRows(rows, algorithm, { stopping = {}, threads = 1, ...rest } = {}) {
  const { plugin, options } = new PluginRegistry().choose(algorithm);
  return fitPlugin(
    plugin,
    sparseMatrix(rows),
    { ...options, start: algorithm[plugin.name].start ?? 'RANDOM' },
    {
      threads,
      stopping: stoppingInput.parse(stopping),
      ...rest,
    },
  );
}

export const grid = (rows, columns, entry) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => entry(row, column)),
  );

export const toRows = ({ rows, columns, values }) =>
  grid(rows, columns, (row, column) => values[row * columns + column]);

export function expectClose(actual, expected, tolerance) {
  const [a, b] = [actual, expected].map((values) => Array.from(values).flat());
  expect(a).toHaveLength(b.length);
  expect(
    a.flatMap((value, i) => (Math.abs(value - b[i]) <= tolerance ? [] : [{ i, value, expected: b[i] }])),
  ).toEqual([]);
}
