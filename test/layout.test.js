import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** For each source file, those that it imports, if only for their types. */
function importsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'));
  return new Map(
    files.map((file) => {
      const paths = readFileSync(join(folder, file), 'utf8').matchAll(/from '(\.[^']+?)(?:\.js)?';/g);
      return [file, Array.from(paths, ([, path]) => join(dirname(file), `${path}.ts`))];
    }),
  );
}

function circlesIn(imports) {
  const circles = [];
  const seen = new Set();
  function visit(file, way) {
    if (way.includes(file)) circles.push([...way.slice(way.indexOf(file)), file]);
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of imports.get(file) ?? []) visit(next, [...way, file]);
  }
  for (const file of imports.keys()) visit(file, []);
  return circles;
}

test('a circle of imports is found', () => {
  const imports = new Map(Object.entries({ a: ['b'], b: ['c', 'd'], c: ['d'], d: ['b'] }));
  expect(circlesIn(imports)).toEqual([['b', 'c', 'd', 'b']]);
});

test('no source files import each other in a circle', () => {
  const imports = importsOf('src');
  expect(imports.get('index.ts')).toContain('errors.ts');
  expect(circlesIn(imports)).toEqual([]);
});
