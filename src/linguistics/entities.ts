/** The built-in rules for people, places and organisations. */
import { mentionByTag } from './names/chinese-by-tag.js';
import { chineseMention } from './names/chinese.js';
import { englishMention } from './names/english.js';
import { piecesOf, rejoin } from './names/pieces.js';
import { isChinese, type Mention, type NamedSentence, type Sentence } from './words.js';

type NameRule = (sentence: Sentence, from: number) => Mention | undefined;

function scan(sentence: Sentence, chineseRule: NameRule): NamedSentence {
  const mentions: Mention[] = [];
  for (let from = 0; from < sentence.words.length;) {
    const rule = isChinese(sentence.words[from]) ? chineseRule : englishMention;
    const mention = rule(sentence, from);
    if (mention) mentions.push(mention);
    from = mention?.to ?? from + 1;
  }
  return { ...sentence, mentions };
}

/** Finds the names of a sentence. A Chinese word that the edge of a name runs through comes back cut there. */
export function withNames(sentence: Sentence): NamedSentence {
  const { words } = sentence;
  const pieces = words.some(isChinese) ? words.flatMap(piecesOf) : words;
  return rejoin(sentence, scan({ ...sentence, words: pieces }, chineseMention));
}

/** The same for pipelines without `strictNames`. */
export const withNamesByTag = (sentence: Sentence) => scan(sentence, mentionByTag);
