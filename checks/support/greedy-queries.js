// The greediest queries that a schema allows. They are derived from it, so that no new field escapes the drill.
import {
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isObjectType,
  isRequiredArgument,
} from 'graphql';
import { plantedTexts, plantedWord } from '../../test/support/corpora.js';

const MAX_ALIASES = 500;
const MAX_LENGTH = 10_000;

export const aliases = (field, count = MAX_ALIASES) =>
  Array.from({ length: count }, (_, i) => `a${i}: ${typeof field === 'function' ? field(i) : field}`).join(
    ' ',
  );

const inCorpus = (fields) => `corpus(name: "main") { ${fields} }`;
const inModel = (fields) => inCorpus(`model(name: "lda") { ${fields} }`);

/** How to reach one object of each type whose fields do work, and for some the most of them that a list holds. */
const places = {
  Query: { one: (fields) => fields },
  Corpus: { one: inCorpus },
  Model: { one: inModel },
  Tagger: { one: (fields) => inCorpus(`tagger(name: "tags") { ${fields} }`) },
  Topic: { one: (fields) => inModel(`topic(index: 0) { ${fields} }`) },
  Document: {
    one: (fields) => inCorpus(`document(key: "d0") { ${fields} }`),
    many: (fields) => inCorpus(`documents(first: ${MAX_LENGTH}) { nodes { ${fields} } }`),
  },
};

const texts = plantedTexts({ documents: MAX_LENGTH, topics: 10, seed: 2 });

/** A value for an argument, by its name: an ordinary one that differs with `i`, and the largest where there is one. */
const samples = {
  first: { usual: () => 10, largest: MAX_LENGTH },
  text: { usual: (i) => texts[i], largest: texts.join('. ') },
  query: { usual: (i) => texts[i].slice(0, 20), largest: texts.join(' ').slice(0, 10_000) },
  texts: { usual: (i) => [texts[i]], largest: texts },
  results: { usual: (i) => texts.slice(i, i + 20), largest: texts.slice(0, 1000) },
  filter: { usual: (i) => ({ text: `${plantedWord(i % 10, i % 25)} ${plantedWord(i % 10, i % 7)}` }) },
  pipeline: { usual: (i) => ({ maxTerms: 100 + i }) },
  term: { usual: (i) => plantedWord(i % 10, i % 25) },
  positive: { usual: (i) => ['good', `good${i}`] },
  negative: { usual: (i) => ['bad', `bad${i}`] },
  model: { usual: () => 'lda' },
  field: { usual: () => 'group' },
  of: { usual: () => 'group' },
  by: { usual: () => 'group' },
};

/** Fields that only look something up by its name, key or number. */
const isLookUp = ({ args }) => args.some(({ name }) => /^(id|name|key|index)$/.test(name));

/** A text stands for an input object that has one. */
function shaped(value, type) {
  const nullable = getNullableType(type);
  if (isListType(nullable)) return value.map((item) => shaped(item, nullable.ofType));
  return isInputObjectType(nullable) && typeof value === 'string' ? { text: value } : value;
}

const literal = (value) => JSON.stringify(value).replace(/"(\w+)":/g, '$1:');

/** All scalars that need no argument, down to `depth` levels, without going back to the corpus or a model. */
function selectionOf(type, depth) {
  if (isLeafType(type)) return '';
  const wanted = Object.values(type.getFields?.() ?? {}).filter((field) => {
    const named = getNamedType(field.type);
    if (field.args.some(isRequiredArgument) || field.name === 'edges') return false;
    return isLeafType(named) || (depth > 0 && isObjectType(named) && !places[named.name]);
  });
  const fields = wanted.map((field) => field.name + selectionOf(getNamedType(field.type), depth - 1));
  return `{ ${fields.join(' ') || '__typename'} }`;
}

/** The field with its arguments. `write` gives a sample as GraphQL. */
function call(field, depth, write) {
  const given = field.args.flatMap((arg) => {
    const type = getNamedType(arg.type);
    if (samples[arg.name] && !isEnumType(type)) return `${arg.name}: ${write(samples[arg.name], arg)}`;
    if (!isRequiredArgument(arg)) return [];
    if (isEnumType(type)) return `${arg.name}: ${type.getValues()[0].name}`;
    throw new Error(`The drill has no sample for the argument ${arg.name} of ${field.name}. Add one.`);
  });
  const list = given.length > 0 ? `(${given.join(', ')})` : '';
  return `${field.name}${list} ${selectionOf(getNamedType(field.type), depth)}`;
}

const usual = (field, i, depth) =>
  call(field, depth, (sample, arg) => literal(shaped(sample.usual(i), arg.type)));

/** Large values travel as variables, since a query's tokens are limited. */
function largest(field, reach) {
  const declared = [];
  const variables = {};
  const text = call(field, 1, (sample, { name, type }) => {
    declared.push(`$${name}: ${type}`);
    variables[name] = shaped(sample.largest ?? sample.usual(0), type);
    return `$${name}`;
  });
  return { query: `query (${declared.join(', ')}) { ${reach(text)} }`, variables };
}

/** For each field that takes arguments: as many aliases as allowed, its largest arguments, and under the longest list. */
export function* greedyQueries(schema) {
  for (const [type, { one, many }] of Object.entries(places)) {
    const fields = Object.values(schema.getType(type).getFields());
    const plain = selectionOf(schema.getType(type), many ? 1 : 2).slice(1, -1);
    if (type !== 'Query') yield { name: `${type}, whole`, query: `{ ${(many ?? one)(plain)} }` };
    for (const field of fields.filter((field) => field.args.length > 0 && !isLookUp(field))) {
      const name = `${type}.${field.name}`;
      yield { name: `${name}, aliased`, query: `{ ${one(aliases((i) => usual(field, i, 0)))} }` };
      if (field.args.some((arg) => samples[arg.name]?.largest))
        yield { name: `${name}, largest`, ...largest(field, one) };
      if (many) yield { name: `${name}, of every one`, query: `{ ${many(usual(field, 0, 0))} }` };
    }
  }
}
