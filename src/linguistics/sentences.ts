import type { PartOfSpeech } from '../text/parts-of-speech.js';
import { tagChinese } from './chinese.js';
import { tagEnglish } from './english.js';
import type { Sentence, Word } from './words.js';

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

function classOf(token: string): PartOfSpeech {
  if (/\p{L}/u.test(token)) return 'X';
  return /\p{N}/u.test(token) ? 'NUM' : /\p{P}/u.test(token) ? 'PUNCT' : 'SYM';
}

function* readWords(text: string): Generator<Word> {
  let end = 0;
  const next = (
    token: string,
    partOfSpeech: PartOfSpeech,
    normal = token,
    lemma = normal,
    chineseTag?: string,
  ): Word => {
    const start = text.indexOf(token, end);
    const opensLine = start > end && text.slice(end, start).includes('\n');
    end = start + token.length;
    return { text: token, start, end, normal, lemma, partOfSpeech, opensLine, chineseTag };
  };

  for (const [piece, chinese, other] of text.matchAll(PIECE)) {
    if (chinese) {
      for (const { word, tag, partOfSpeech } of tagChinese(piece))
        yield next(word, partOfSpeech, word, word, tag);
    } else if (other) {
      const { texts, normals, lemmas, tags } = tagEnglish(piece.replace(/\s/g, ' '));
      for (let i = 0; i < texts.length; i++) {
        // wink gives empty tokens for some runs of dots, and cuts "C++" and "F#" apart.
        if (texts[i] === '') continue;
        const name =
          texts[i + 1] === '+' ? `${texts[i]}+${texts[i + 2]}` : texts[i + 1] === '#' && `${texts[i]}#`;
        if (name && /^[a-z](\+\+|#)$/i.test(name) && text.startsWith(name, text.indexOf(texts[i], end))) {
          yield next(name, 'PROPN', name.toLowerCase());
          i += name.length - 1;
        } else yield next(texts[i], tags[i], normals[i].toLowerCase(), (lemmas[i] ?? texts[i]).toLowerCase());
      }
    } else yield next(piece, classOf(piece), piece.normalize('NFKC').toLowerCase());
  }
}

const STOP = /^[.!?…。！？]+$/;
const CLOSER = /^[)\]"'’”）」』】]$/;

/** The tagged sentences of a text in English, Chinese or both, one at a time. */
export function* readSentences(text: string): Generator<Sentence> {
  let words: Word[] = [];
  let stopped = false;
  const sentence = () => {
    const [start, end] = [words[0].start, words.at(-1)!.end];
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
