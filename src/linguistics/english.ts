import { createRequire } from 'node:module';
import type { Model, WinkMethods } from 'wink-nlp';
import type { PartOfSpeech } from '../text/parts-of-speech.js';
import { givenNames, knownType, titles } from './names/gazetteer.js';
import type { TaggedToken } from './words.js';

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

/** A capitalised word that opens a sentence, and the next word if that is capitalised too. */
const OPENER = /(?<=^|(?:\b[a-z]{1,30}|[\d)"])[.!?] {1,2})[A-Z][a-z]+\b(?!\.)(?=(?: ([A-Z]\w*))?)/g;

const opensName = (word: string) => givenNames.has(word) || titles.has(word) || knownType(word) !== undefined;

/** The words of a stretch of English, or of any script but Chinese. */
export function tagEnglish(stretch: string): TaggedToken[] {
  if (!loaded || loaded.tables.lexeme.index > MAX_LEXEMES) loaded = load();
  const { nlp, tables } = loaded;
  // wink takes most capitalised words for names, even where a sentence opens with an ordinary one.
  const text = stretch.replace(/\s/g, ' ').replace(OPENER, (word, next?: string) => {
    const lower = word.toLowerCase();
    const inName = opensName(lower) || (next && !opensName(next.toLowerCase()));
    return lower in tables.lexeme.hash && !inName ? lower : word;
  });
  const lexemesBefore = tables.lexeme.index;
  try {
    const tokens = nlp.readDoc(text).tokens();
    const texts = tokens.out();
    const normals = tokens.out(nlp.its.normal);
    const tags = tokens.out(nlp.its.pos);
    const lemmas = tokens.out(nlp.its.lemma as typeof nlp.its.normal);
    const words: TaggedToken[] = [];
    for (let i = 0, end = 0; i < texts.length; i++) {
      // wink gives empty tokens for some runs of dots, and cuts "C++" and "F#" apart.
      if (texts[i] === '') continue;
      const start = text.indexOf(texts[i], end);
      const isCut = texts[i + 1] === '#' || (texts[i + 1] === '+' && texts[i + 2] === '+');
      const name = isCut && /^[a-z](\+\+|#)/i.exec(text.substr(start, 3))?.[0].toLowerCase();
      end = start + (name || texts[i]).length;
      const normal = name || normals[i].toLowerCase();
      const lemma = name || (lemmas[i] ?? normal).toLowerCase();
      words.push({ start, end, normal, lemma, partOfSpeech: name ? 'PROPN' : (tags[i] as PartOfSpeech) });
      if (name) i += name.length - 1;
    }
    return words;
  } finally {
    forget(tables, lexemesBefore);
  }
}

const ordinary = new Map<string, boolean>();

/** Whether wink knows a word, given in lower case, as anything but a name. */
export function isOrdinaryWord(word: string): boolean {
  if (!(word in (loaded ??= load()).tables.lexeme.hash)) return false;
  if (!ordinary.has(word)) ordinary.set(word, tagEnglish(word)[0].partOfSpeech !== 'PROPN');
  return ordinary.get(word)!;
}
