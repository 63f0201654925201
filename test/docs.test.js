import { readdirSync, readFileSync } from 'node:fs';
import { parse, validate } from 'graphql';
import { createSchema } from 'latentql/server';
import { Demo } from '#dist/services/demo';
import { useServer } from './support/server.js';

const api = useServer();
const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

/** A block marked "graphql skip" cannot run on the demo, and is only checked against the schema. */
const examples = pages.flatMap((page) => {
  const text = readFileSync(page, 'utf8');
  return Array.from(text.matchAll(/^```graphql( skip)?\n(.*?)^```/gms), ({ 1: skip, 2: query, index }) => ({
    place: `${page}:${text.slice(0, index).split('\n').length}`,
    runs: !skip,
    query,
  }));
});

let schema;
beforeAll(async () => {
  schema = await createSchema(api.app.registry);
  await api.app.use(Demo).install();
});

test.each(examples)('the example at $place works', async ({ query, runs }) => {
  expect(validate(schema, parse(query))).toEqual([]);
  if (runs) expect(JSON.stringify(await api.query(query))).not.toContain('"status":"FAILED"');
});
