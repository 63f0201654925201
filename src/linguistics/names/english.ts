/** English names, from capitals, titles, head words and lists. */
import { isOrdinaryWord } from '../english.js';
import { excerptOf, isHyphen, type Mention, type Sentence, type Word } from '../words.js';
import { givenNames, headWords, knownType, notNames, titles } from './gazetteer.js';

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

/** The name that starts at word `from`, if one does. */
export function englishMention(sentence: Sentence, from: number): Mention | undefined {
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
