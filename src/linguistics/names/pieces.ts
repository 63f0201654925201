/**
 * The segmenter often runs a name into its neighbour: 张伟出 / 生于. So the rules read pieces that are smaller than
 * words, and the pieces are put together again wherever no name begins or ends.
 */
import { tagChinese } from '../chinese.js';
import { isChinese, type NamedSentence, type Sentence, type Word } from '../words.js';
import { chineseTitles, isOrganizationHead, listedType, PLACE_HEAD } from './chinese-gazetteer.js';
import { surnames } from './gazetteer.js';

function slice(word: Word, from: number, to: number): Word {
  const normal = word.normal.slice(from, to);
  return {
    ...word,
    text: word.text.slice(from, to),
    start: word.start + from,
    end: word.start + to,
    normal,
    lemma: normal,
    opensLine: word.opensLine && from === 0,
  };
}

/** A part of a word, with the tag that it has by itself. */
function part(word: Word, from: number, to: number): Word {
  const piece = slice(word, from, to);
  const { partOfSpeech, chineseTag } = tagChinese(piece.text).at(-1)!;
  return { ...piece, partOfSpeech, chineseTag };
}

/** The length of the name with which a dictionary word opens, as in 李老师 and 中国政府, or else 0. */
function openingName({ normal, chineseTag }: Word): number {
  if (normal.length < 3 || listedType(normal) || isOrganizationHead(normal)) return 0;
  if (surnames.has(normal[0]) && chineseTitles.has(normal.slice(1))) return 1;
  if (chineseTag === 'ns' && PLACE_HEAD.test(normal)) return 0;
  for (let length = normal.length - 2; length >= 2; length--)
    if (listedType(normal.slice(0, length))) return length;
  return 0;
}

/** A word that the segmenter only guessed falls into its characters, which keep its tag `x`. */
export function piecesOf(word: Word): Word[] {
  if (!isChinese(word)) return [word];
  const { normal, chineseTag } = word;
  if (chineseTag === 'x' && !listedType(normal) && [...normal].length === normal.length)
    return [...normal].map((_, i) => slice(word, i, i + 1));
  const cut = openingName(word);
  return cut > 0 ? [part(word, 0, cut), part(word, cut, normal.length)] : [word];
}

/** `sentence` with the names that were found among its pieces. */
export function rejoin(sentence: Sentence, { words: pieces, mentions }: NamedSentence): NamedSentence {
  if (pieces.length === sentence.words.length) return { ...sentence, mentions };
  const edges = mentions.flatMap(({ from, to }) => [pieces[from].start, pieces[to - 1].end]);
  const words = sentence.words.flatMap((word) => {
    const cuts = [...new Set(edges.filter((edge) => word.start < edge && edge < word.end))];
    if (cuts.length === 0) return word;
    const starts = [word.start, ...cuts];
    return starts.map((start, i) => part(word, start - word.start, (starts[i + 1] ?? word.end) - word.start));
  });
  return {
    ...sentence,
    words,
    mentions: mentions.map(({ from, to, type }) => ({
      from: words.findIndex(({ start }) => start === pieces[from].start),
      to: words.findIndex(({ end }) => end === pieces[to - 1].end) + 1,
      type,
    })),
  };
}
