import { parseOptions } from '../options.js';
import { pacer } from '../pacer.js';
import { partOfSpeech, type PartOfSpeech } from '../text/parts-of-speech.js';
import { builtInPatterns } from './facts/built-in-patterns.js';
import { nameFinder, senseFinder, type WordSense } from './dictionaries.js';
import { withNames } from './entities.js';
import { KeywordRanker, type Keyword } from './keywords.js';
import { findNounPhrases } from './noun-phrases.js';
import { factFinder, type Fact } from './facts/patterns.js';
import { rulesInput, type Rules, type RulesInput } from './rules.js';
import { readSentences } from './sentences.js';
import { Lexicon } from './sentiment/lexicon.js';
import { findOpinions, verdictOf, type Opinion, type Verdict } from './sentiment/scoring.js';
import {
  excerptOf,
  overlay,
  type Excerpt,
  type Mention,
  type ParsedSentence,
  type Sentence,
  type Word,
} from './words.js';

export interface LabelProbability {
  readonly label: string;
  readonly probability: number;
}

/** What a trained annotator can do. Each skill takes the place of the built-in step, or adds to it. */
export interface Skills {
  readonly rules?: Rules;
  /** One label for each token. */
  tag?(tokens: readonly string[]): string[];
  /** Of a sentence, with its end. */
  logProbability?(tokens: readonly string[]): number;
  nextWords?(tokens: readonly string[], count: number): { word: string; probability: number }[];
  findMentions?(sentence: Sentence): Mention[];
  /** `context` holds the words of the sentence before, and this one's from `from` on. */
  findSenses?(context: readonly Word[], from: number): WordSense[];
  /** Takes the sentences of one text, and then judges it. `score` is p(praise) − p(blame). */
  sentimentJudge?(): {
    add(sentence: Sentence): void;
    judge(): { score: number; labels: LabelProbability[] };
  };
}

export interface Entity extends Excerpt {
  readonly type: string;
}

export interface Sentiment extends Verdict {
  readonly words: readonly Opinion[];
  readonly sentences: readonly (Excerpt & Verdict)[];
  /** A trained classifier's probabilities, most probable first. */
  readonly labels: readonly LabelProbability[] | null;
}

export interface Annotation {
  readonly tokens: readonly Word[];
  readonly entities: readonly Entity[];
  readonly facts: readonly Fact[];
  readonly keywords: readonly Keyword[];
  readonly senses: readonly WordSense[];
  readonly sentiment: Sentiment;
}

export type AnnotationPart = Exclude<keyof Annotation, 'entities' | 'sentiment'>;
const ALL_PARTS: readonly AnnotationPart[] = ['tokens', 'facts', 'keywords', 'senses'];

export interface AnnotateOptions {
  readonly rules?: RulesInput | null;
  /** Trained annotators. Where two have the same skill, the later one is used; their rules add up. */
  readonly annotators?: readonly { readonly skills: Skills }[];
  readonly signal?: AbortSignal;
}

const isPartOfSpeech = (label: string): label is PartOfSpeech =>
  (partOfSpeech.options as string[]).includes(label);

/** Annotates texts with one set of rules and annotators, which it prepares once. */
export class Reader {
  readonly lexicon: Lexicon;
  private readonly skills: Skills;
  private readonly findNames;
  private readonly findFacts;
  private readonly findListedSenses;
  private readonly pace;

  constructor({ rules, annotators = [], signal }: AnnotateOptions = {}) {
    const all = [
      ...annotators.flatMap(({ skills }) => skills.rules ?? []),
      parseOptions(rulesInput, rules ?? {}, 'rules'),
    ];
    this.skills = Object.assign({}, ...annotators.map(({ skills }) => skills));
    this.lexicon = new Lexicon(all.flatMap(({ lexicon }) => lexicon));
    this.findNames = nameFinder(all.flatMap(({ names }) => names));
    this.findFacts = factFinder([...builtInPatterns, ...all.flatMap(({ patterns }) => patterns)]);
    this.findListedSenses = senseFinder(all.flatMap(({ senses }) => senses));
    this.pace = pacer(signal);
  }

  /** Entities and sentiment are always found. Of the other parts, those not in `parts` come back empty. */
  async annotate(text: string, parts = ALL_PARTS): Promise<Annotation> {
    const found = {
      tokens: [] as Word[],
      entities: [] as Entity[],
      facts: [] as Fact[],
      senses: [] as WordSense[],
    };
    const [opinions, verdicts] = [[] as Opinion[], [] as (Excerpt & Verdict)[]];
    const ranker = new KeywordRanker();
    const judge = this.skills.sentimentJudge?.();
    let previous: readonly Word[] = [];

    for (const read of readSentences(text)) {
      const sentence = this.parse(read);
      const { words, mentions, things } = sentence;
      if (parts.includes('tokens')) found.tokens.push(...words);
      if (parts.includes('facts')) for (const fact of this.findFacts(sentence)) found.facts.push(fact);
      if (parts.includes('keywords')) ranker.add(sentence, things);
      if (parts.includes('senses')) {
        const trained = this.skills.findSenses?.([...previous, ...read.words], previous.length) ?? [];
        const listed = this.findListedSenses(sentence).filter(
          ({ start }) => !trained.some((sense) => sense.start === start),
        );
        found.senses.push(...[...trained, ...listed].sort((a, b) => a.start - b.start));
      }
      for (const mention of mentions)
        found.entities.push({ type: mention.type, ...excerptOf(sentence, mention) });
      const own = findOpinions(sentence, this.lexicon);
      opinions.push(...own);
      verdicts.push({ text: read.text, start: read.start, end: read.end, ...verdictOf(own) });
      judge?.add(read);
      previous = read.words;
      await this.pace();
    }

    const judged = verdicts.length > 0 ? judge?.judge() : undefined;
    const verdict = judged ? judgedVerdict(judged.score, verdictOf(opinions)) : verdictOf(opinions);
    const sentiment = { ...verdict, words: opinions, sentences: verdicts, labels: judged?.labels ?? null };
    return { ...found, keywords: ranker.rank(), sentiment };
  }

  private tagged(sentence: Sentence): Sentence {
    const labels = this.skills.tag?.(sentence.words.map(({ text }) => text));
    if (!labels) return sentence;
    const words = sentence.words.map((word, i) => {
      const label = labels[i];
      return { ...word, label, partOfSpeech: isPartOfSpeech(label) ? label : word.partOfSpeech };
    });
    return { ...sentence, words };
  }

  private parse(read: Sentence): ParsedSentence {
    const sentence = this.skills.findMentions ? this.tagged(read) : withNames(this.tagged(read));
    const found =
      'mentions' in sentence ? (sentence as ParsedSentence).mentions : this.skills.findMentions!(sentence);
    const { words } = sentence;
    const mentions = overlay(this.findNames(sentence), found);
    return { ...sentence, mentions, things: overlay(mentions, findNounPhrases(words)) };
  }
}

/** A classifier tells the direction. It knows no degrees, so it takes the lexicon's word for malignancy. */
function judgedVerdict(score: number, { level }: Verdict): Verdict {
  const negative = level === 'MALIGNANT' ? level : 'NEGATIVE';
  return { score, polarity: score, level: score >= 0.2 ? 'POSITIVE' : score > -0.2 ? 'NEUTRAL' : negative };
}

/** Parts of speech, entities, facts, keywords, senses and sentiment of a text in English, Chinese or both. */
export const annotate = async (text: string, options?: AnnotateOptions) => new Reader(options).annotate(text);
