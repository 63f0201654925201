import { createRequire } from 'node:module';
import type { Model, WinkMethods } from 'wink-nlp';
import type { PartOfSpeech } from '../text/parts-of-speech.js';

/** A table of wink's core model. Those with an `intrinsicSize` grow with each unknown word. */
interface Table {
  list: string[];
  hash: Record<string, number>;
  index: number;
  intrinsicSize?: number;
}

/** wink keeps a few numbers for every unknown word that it meets. After so many it is loaded afresh. */
const MAX_LEXEMES = 400_000;

const require = createRequire(import.meta.url);
let loaded: { nlp: WinkMethods; tables: Record<string, Table> } | undefined;

function load(): NonNullable<typeof loaded> {
  const wink = require('wink-nlp') as (model: Model, pipe: string[]) => WinkMethods;
  const model = require('wink-eng-lite-web-model') as Model & { core(): { features: Record<string, Table> } };
  const core = model.core();
  // Custom entities go unused, and their loader doubles the size of its model at each call.
  const metaCER = () => ({ machines: '', transformers: [] });
  return { nlp: wink({ ...model, core: () => core, metaCER }, ['pos']), tables: core.features };
}

/** wink cuts a word differently once it has seen it. Forgetting keeps each answer a function of its text. */
function forget(tables: Record<string, Table>, lexemesBefore: number): void {
  for (const [name, table] of Object.entries(tables)) {
    if (table.intrinsicSize === undefined) continue;
    const from = name === 'lexeme' ? lexemesBefore : table.intrinsicSize;
    for (let i = from; i < table.list.length; i++) delete table.hash[table.list[i]];
    // Lexemes also number the rows of a private array, so their numbers cannot be used again.
    if (name === 'lexeme') table.list.fill('', from);
    else table.index = table.list.length = from;
  }
}

/** The tokens of a stretch of English with no line breaks, in parallel arrays. */
export function tagEnglish(text: string) {
  if (!loaded || loaded.tables.lexeme.index > MAX_LEXEMES) loaded = load();
  const { nlp, tables } = loaded;
  const lexemesBefore = tables.lexeme.index;
  try {
    const tokens = nlp.readDoc(text).tokens();
    return {
      texts: tokens.out(),
      normals: tokens.out(nlp.its.normal),
      lemmas: tokens.out(nlp.its.lemma as typeof nlp.its.normal),
      tags: tokens.out(nlp.its.pos) as PartOfSpeech[],
    };
  } finally {
    forget(tables, lexemesBefore);
  }
}
