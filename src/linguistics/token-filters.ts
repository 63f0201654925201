import type { PartOfSpeech } from '../text/parts-of-speech.js';
import type { Span } from '../text/tokens.js';
import { withNames, withNamesByTag } from './entities.js';
import { findNounPhrases } from './noun-phrases.js';
import { readSentences } from './sentences.js';
import { overlay, type Range } from './words.js';

export interface TokenFilters {
  /** Keep only words of these classes. Entities and noun phrases that are asked for stay in any case. */
  readonly partsOfSpeech?: readonly PartOfSpeech[] | null;
  /** Make each entity one term. */
  readonly keepEntities?: boolean;
  /** Find entities by the rules of `annotate`, and not by jieba's tags alone. */
  readonly strictNames?: boolean;
  /** Make each noun phrase one term, and drop other words unless `partsOfSpeech` names their class. */
  readonly nounPhrases?: boolean;
}

/** A stretch of text that counts: as one term if `whole`, and otherwise as whatever tokens it holds. */
export interface KeptSpan extends Span {
  readonly whole: boolean;
}

/** The stretches of `text` that pass the filters, in order and without overlap. */
export function keptSpans(
  text: string,
  { partsOfSpeech, keepEntities, nounPhrases, strictNames }: TokenFilters,
): KeptSpan[] {
  const spans: { start: number; end: number; whole: boolean }[] = [];
  let open = false;
  const findNames = strictNames ? withNames : withNamesByTag;
  for (const sentence of readSentences(text)) {
    const { words, mentions } = keepEntities ? findNames(sentence) : { ...sentence, mentions: [] };
    const wholes = overlay<Range>(mentions, nounPhrases ? findNounPhrases(words) : []);
    const ends = new Map(wholes.map(({ from, to }) => [from, to]));

    for (let i = 0; i < words.length; i++) {
      const { start, end, partOfSpeech } = words[i];
      const to = ends.get(i);
      // The tagger cuts "don't" in two. What trails a kept word stays, so the tokenizer sees it whole.
      const trails: boolean = open && spans.at(-1)!.end === start && /^n?['’][a-z]+$/.test(words[i].text);
      const kept: boolean = trails || (partsOfSpeech?.includes(partOfSpeech) ?? !nounPhrases);
      if (to !== undefined && to > i + 1) {
        spans.push({ start, end: words[to - 1].end, whole: true });
        i = to - 1;
        open = false;
      } else if (kept || to !== undefined) {
        // Chinese words stay apart, or the tokenizer would cut the run again in its own way.
        if (open && words[i].chineseTag === undefined) spans.at(-1)!.end = end;
        else spans.push({ start, end, whole: false });
        open = true;
      } else open = false;
    }
  }
  return spans;
}
