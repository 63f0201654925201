import { tagChinese } from './chinese.js';
import { tagEnglish } from './english.js';
import type { Sentence, TaggedToken, Word } from './words.js';

/** A text without full stops is cut here, so that no step after this one has to bound its own work. */
const MAX_SENTENCE_WORDS = 250;

/**
 * The pieces that are tagged at a time: Chinese (1); or up to 500 words of another script, within a paragraph (2).
 * Anything else is one token: a Chinese mark, or a string too long for a word, on which wink's patterns are slow.
 */
const WORD = String.raw`[^\s\p{sc=Han}\u3000-\u303f\uff00-\uff65]`;
const SHORT_WORD = `${WORD}{1,80}(?!${WORD})`;
const GAP = String.raw`(?:[^\S\n]{1,80}(?:\n[^\S\n]{0,80})?|\n[^\S\n]{0,80})`;
const PIECE = new RegExp(
  String.raw`(\p{sc=Han}{1,2000})|(${SHORT_WORD}(?:${GAP}${SHORT_WORD}){0,500})|${WORD}{1,2000}|[０-９Ａ-Ｚａ-ｚ]{1,80}|\S`,
  'gu',
);

function tagToken(token: string): TaggedToken[] {
  const normal = token.normalize('NFKC').toLowerCase();
  const mark = /\p{P}/u.test(token) ? 'PUNCT' : 'SYM';
  const partOfSpeech = /\p{L}/u.test(token) ? 'X' : /\p{N}/u.test(token) ? 'NUM' : mark;
  return [{ start: 0, end: token.length, normal, lemma: normal, partOfSpeech }];
}

function* readWords(text: string): Generator<Word> {
  let end = 0;
  for (const { 0: piece, 1: chinese, 2: other, index } of text.matchAll(PIECE)) {
    for (const token of (chinese ? tagChinese : other ? tagEnglish : tagToken)(piece)) {
      const { normal, lemma, partOfSpeech, chineseTag } = token;
      const start = index + token.start;
      const opensLine = start > end + 1 ? text.slice(end, start).includes('\n') : text[end] === '\n';
      end = index + token.end;
      yield { text: text.slice(start, end), start, end, normal, lemma, partOfSpeech, opensLine, chineseTag };
    }
  }
}

const STOP = /^[.!?…。！？]+$/;
const CLOSER = /^[)\]"'’”）」』】]$/;

/** The tagged sentences of a text in English, Chinese or both, one at a time. */
export function* readSentences(text: string): Generator<Sentence> {
  let words: Word[] = [];
  let stopped = false;
  const sentence = () => {
    const start = words[0].start;
    const end = words.at(-1)!.end;
    return { text: text.slice(start, end), start, end, words };
  };

  for (const word of readWords(text)) {
    const last = words.at(-1);
    const trails: boolean =
      stopped && (STOP.test(word.text) || (CLOSER.test(word.text) && word.start === last?.end));
    // English lines are often wrapped, so there it takes a blank line to end a sentence.
    const breaks =
      word.opensLine && /\p{sc=Han}\s*\n|\n\s*\n/u.test(text.slice((last?.end ?? 1) - 1, word.start));
    if (last && ((stopped && !trails) || breaks || words.length === MAX_SENTENCE_WORDS)) {
      yield sentence();
      words = [];
    }
    words.push(word);
    stopped = trails || STOP.test(word.text);
  }
  if (words.length > 0) yield sentence();
}
