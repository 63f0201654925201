/**
 * Chinese names on the word of jieba's tags alone, as pipelines without `strictNames` read them. Stored models
 * depend on these rules and on the lists that they use, so neither may change.
 */
import { isChinese, isNoun, type Mention, type Sentence, type Word } from '../words.js';
import { headWords, knownType, surnames, titles, type NameType } from './gazetteer.js';

function chineseType(word: Word, before?: Word, after?: Word): NameType | undefined {
  const { normal: text, chineseTag: tag, partOfSpeech } = word;
  const known = knownType(text);
  if (known) return known;
  const hasSurname = surnames.has(text[0]) && (text.length === 2 || text.length === 3);
  if (tag === 'x' && partOfSpeech === 'NOUN') {
    const hasTitle = titles.has(before?.normal ?? '') || titles.has(after?.normal ?? '');
    if (text.length > 2 && headWords.get(text.at(-1)!) === 'PLACE' && !hasTitle) return 'PLACE';
    return hasSurname || (hasTitle && text.length > 2) ? 'PERSON' : undefined;
  }
  if (partOfSpeech !== 'PROPN' || tag === 'nz') return;
  if (tag === 'ns' || tag === 'nt') return tag === 'ns' ? 'PLACE' : 'ORGANIZATION';
  return hasSurname || (tag !== 'nr' && text.length > 2) ? 'PERSON' : undefined;
}

/** How many words may stand between a name and its head word: 中国 / 国际 / 航空 / 公司. */
const MAX_MODIFIERS = 3;

export function mentionByTag({ words }: Sentence, from: number): Mention | undefined {
  const first = words[from];
  const type = chineseType(first, words[from - 1], words[from + 1]);
  if (!type && first.partOfSpeech !== 'PROPN' && first.chineseTag !== 'x') return;
  let mention: Mention | undefined = type && { from, to: from + 1, type };
  for (let i = from + 1; i <= from + 1 + MAX_MODIFIERS && isChinese(words[i]); i++) {
    const { normal: text, chineseTag, opensLine } = words[i];
    const head = chineseTag === 'nt' ? 'ORGANIZATION' : headWords.get(text);
    if (opensLine || !(head || (isNoun(words[i]) && text.length > 1))) break;
    if (head === 'ORGANIZATION' || (head && i === from + 1)) mention = { from, to: i + 1, type: head };
  }
  // Foreign names are written with a dot between their parts: 比尔·盖茨.
  if (words[from + 1]?.text === '·' && isChinese(words[from + 2]))
    return { from, to: from + 3, type: 'PERSON' };
  return mention;
}
