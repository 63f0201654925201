import { isOrdinaryWord } from './english.js';
import { givenNames, headWords, knownType, notNames, surnames, titles, type NameType } from './gazetteer.js';
import { excerptOf, isChinese, isHyphen, isNoun } from './words.js';
import type { Range, Sentence, Word } from './words.js';

/** An entity among the words of a sentence. The built-in rules give `NAME` to one whose type they cannot tell. */
export interface Mention extends Range {
  readonly type: string;
}

const isCapitalized = (word?: Word) =>
  word !== undefined && word.text !== word.normal && /^\p{Lu}[\p{L}\p{N}.&'’-]*$/u.test(word.text);
const isInitial = (word: Word) => /^\p{Lu}\.$/u.test(word.text);
const isOpenClass = (word: Word) => /^(PROPN|NOUN|ADJ|VERB|X)$/.test(word.partOfSpeech);

/** The capitalised run that starts at `from`. "of" may follow a head word, as in "Bank of America". */
function englishRun(words: readonly Word[], from: number): number {
  const continues = (i: number) =>
    isCapitalized(words[i]) && !words[i].opensLine && isOpenClass(words[i]) && !notNames.has(words[i].normal);
  let to = from + 1;
  for (;;) {
    const link = words[to]?.text;
    const joins =
      isHyphen(words, to) ||
      /^(&|de|van|von|bin)$/.test(link) ||
      (link === 'of' && headWords.has(words[to - 1].normal));
    if (joins && continues(to + 1)) to += 2;
    else if (continues(to) && !titles.has(words[to].normal)) to++;
    else return to;
  }
}

function englishMention(sentence: Sentence, from: number): Mention | undefined {
  const { words } = sentence;
  const first = words[from];
  if (!isCapitalized(first) || titles.has(first.normal) || notNames.has(first.normal)) return;
  const isGiven = givenNames.has(first.normal);
  const isKnown = knownType(first.normal) !== undefined;
  if (!isOpenClass(first) && !(first.text === 'US' || isGiven)) return;
  const to = englishRun(words, from);
  const run = words.slice(from, to);
  const known = knownType(excerptOf(sentence, { from, to }).text.toLowerCase());
  const head = run.length > 1 && run.map(({ normal }) => headWords.get(normal)).findLast(Boolean);
  // Every sentence opens with a capital, so there a word needs more to show that it belongs to a name.
  const opens = from === 0 || first.opensLine;
  const isNamed = first.partOfSpeech === 'PROPN' || isKnown || (isGiven && run.length > 1);
  if (opens && !isNamed && !known && (!head || first.partOfSpeech === 'VERB')) return;

  const before = words[from - 1]?.normal;
  const type = known ?? (head || undefined);
  if (type && !(titles.has(before) && type === 'PLACE')) return { from, to, type };
  if (titles.has(before) || isGiven || (run.slice(0, -1).some(isInitial) && !isInitial(run.at(-1)!)))
    return { from, to, type: 'PERSON' };
  const isProper = run.some((word) => word.partOfSpeech === 'PROPN' && word.text.length > 2);
  // Writers capitalise "Government" and "Note" too.
  return isProper && (run.length > 1 || !isOrdinaryWord(first.normal))
    ? { from, to, type: 'NAME' }
    : undefined;
}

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

function chineseMention({ words }: Sentence, from: number): Mention | undefined {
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

/** The people, places and organisations of a sentence, in order and without overlap. */
export function findMentions(sentence: Sentence): Mention[] {
  const mentions: Mention[] = [];
  for (let from = 0; from < sentence.words.length;) {
    const mention = (isChinese(sentence.words[from]) ? chineseMention : englishMention)(sentence, from);
    if (mention) mentions.push(mention);
    from = mention?.to ?? from + 1;
  }
  return mentions;
}
