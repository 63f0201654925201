import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import Papa from 'papaparse';
import { float32, toCsv } from '#dist/analytics/tables/table';

test('a 32-bit float is printed in at most nine digits, and read back exactly', () => {
  const floats = fc.oneof(
    fc.float({ noNaN: true, noDefaultInfinity: true }),
    fc.integer({ min: -30, max: 12 }).map((power) => Math.fround(10 ** power)),
  );
  const property = fc.property(floats, (value) => {
    const printed = String(float32(value));
    expect(Math.fround(Number(printed)) === value).toBe(true);
    expect(printed.replace(/e.*|\D/g, '').replace(/^0+|0+$/g, '').length).toBeLessThanOrEqual(9);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('any text, gap and list of numbers comes back from CSV in its own cells', async () => {
  const title = fc.option(fc.string({ unit: fc.constantFrom(...'a,"\r\n 字') }).map((rest) => `t${rest}`));
  const row = fc.tuple(title, fc.array(fc.integer(), { minLength: 2, maxLength: 2 }));
  const property = fc.asyncProperty(fc.array(row), async (rows) => {
    const columns = ['title', { name: 'vector', prefix: 'v', length: 2 }];
    const csv = await text(toCsv({ columns, pages: [rows, []] }));
    expect(Papa.parse(csv, { delimiter: ',', newline: '\r\n', skipEmptyLines: true }).data).toEqual([
      ['title', 'v0', 'v1'],
      ...rows.map(([title, vector]) => [title ?? '', ...vector.map(String)]),
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
