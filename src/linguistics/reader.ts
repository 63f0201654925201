import { LatentError } from '../errors.js';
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
import { Balance, findOpinions, scoreWords, type Opinion, type Rating } from './sentiment/scoring.js';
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

export interface OverallSentiment extends Rating {
  /** A trained classifier's probabilities, most probable first. */
  readonly labels: readonly LabelProbability[] | null;
}

export interface Sentiment extends OverallSentiment {
  readonly words: readonly Opinion[];
  readonly sentences: readonly (Excerpt & Rating)[];
}

export interface Annotation {
  readonly tokens: readonly Word[];
  readonly entities: readonly Entity[];
  readonly facts: readonly Fact[];
  readonly keywords: readonly Keyword[];
  readonly senses: readonly WordSense[];
  readonly sentiment: Sentiment;
}

/** The lists that grow with a text, while it is read. */
interface Lists {
  tokens: Word[];
  entities: Entity[];
  facts: Fact[];
  senses: WordSense[];
  words: Opinion[];
  sentences: (Excerpt & Rating)[];
}

/** A list of an annotation, or of its sentiment. */
export type AnnotationPart = keyof Lists | 'keywords';

export interface AnnotateOptions {
  readonly rules?: RulesInput | null;
  /** Trained annotators. Where two have the same skill, the later one is used; their rules add up. */
  readonly annotators?: readonly { readonly skills: Skills }[];
  /** Refuse a text whose lists have more items than this in all. Each slot of a fact counts. */
  readonly maxItems?: number;
  readonly signal?: AbortSignal;
}

const isPartOfSpeech = (label: string): label is PartOfSpeech =>
  (partOfSpeech.options as string[]).includes(label);

/** Annotates texts with one set of rules and annotators, which it prepares once. */
export class Reader {
  private readonly lexicon: Lexicon;
  private readonly skills: Skills;
  private readonly findNames;
  private readonly findFacts;
  private readonly findListedSenses;
  private readonly maxItems: number;
  private readonly pace;

  constructor({ rules, annotators = [], maxItems = Infinity, signal }: AnnotateOptions = {}) {
    const all = [
      ...annotators.flatMap(({ skills }) => skills.rules ?? []),
      parseOptions(rulesInput, rules ?? {}, 'rules'),
    ];
    this.skills = Object.assign({}, ...annotators.map(({ skills }) => skills));
    this.lexicon = new Lexicon(all.flatMap(({ lexicon }) => lexicon));
    this.findNames = nameFinder(all.flatMap(({ names }) => names));
    this.findFacts = factFinder([...builtInPatterns, ...all.flatMap(({ patterns }) => patterns)]);
    this.findListedSenses = senseFinder(all.flatMap(({ senses }) => senses));
    this.maxItems = maxItems;
    this.pace = pacer(signal);
  }

  /** The overall sentiment is always found. If `parts` are given, the other lists cost nothing and come back empty. */
  async annotate(text: string, parts?: readonly AnnotationPart[]): Promise<Annotation> {
    const lists: Lists = { tokens: [], entities: [], facts: [], senses: [], words: [], sentences: [] };
    const wanted = new Set(parts ?? (['keywords', ...Object.keys(lists)] as AnnotationPart[]));
    const ranker = new KeywordRanker();
    const balance = new Balance();
    const judge = this.skills.sentimentJudge?.();
    let previous: Sentence | undefined;
    let room = this.maxItems;

    for (const read of readSentences(text)) {
      const sentence = this.parse(read);
      const scores = scoreWords(sentence, this.lexicon);
      const finders: { [Part in keyof Lists]: () => Readonly<Lists[Part]> } = {
        tokens: () => sentence.words,
        entities: () =>
          sentence.mentions.map((mention) => ({ type: mention.type, ...excerptOf(sentence, mention) })),
        facts: () => this.findFacts(sentence),
        senses: () => this.findSenses(read, previous, sentence),
        words: () => findOpinions(sentence, this.lexicon),
        sentences: () => [
          { text: read.text, start: read.start, end: read.end, ...new Balance().add(scores).rating() },
        ],
      };
      for (const part of wanted) {
        if (part === 'keywords') ranker.add(sentence);
        else
          for (const item of finders[part]()) {
            room -= 'slots' in item ? item.slots.length : 1;
            (lists[part] as Excerpt[]).push(item);
          }
      }
      if (room < 0) throw tooManyItems(this.maxItems);
      balance.add(scores);
      judge?.add(read);
      previous = read;
      await this.pace();
    }

    const { words, sentences, ...rest } = lists;
    const overall = overallSentiment(balance.rating(), previous && judge?.judge());
    return { ...rest, keywords: ranker.rank(), sentiment: { ...overall, words, sentences } };
  }

  /** A trained annotator's senses, and the dictionary's for the other words. */
  private findSenses(read: Sentence, previous: Sentence | undefined, parsed: Sentence): WordSense[] {
    const before = previous?.words ?? [];
    const trained = this.skills.findSenses?.([...before, ...read.words], before.length) ?? [];
    const listed = this.findListedSenses(parsed).filter(
      ({ start }) => !trained.some((sense) => sense.start === start),
    );
    return [...trained, ...listed].sort((a, b) => a.start - b.start);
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
    const { findMentions } = this.skills;
    const named = findMentions ? { ...read, mentions: findMentions(read) } : withNames(read);
    const sentence = this.tagged(named);
    const mentions = overlay(this.findNames(sentence), named.mentions);
    return { ...sentence, mentions, things: overlay(mentions, findNounPhrases(sentence.words)) };
  }
}

const tooManyItems = (limit: number) =>
  new LatentError(
    'LIMIT_EXCEEDED',
    `The annotation of one text has more than ${limit} tokens, entities and other items. Ask for fewer of its lists, or annotate the text in parts.`,
  );

/** A classifier tells the direction, if there is one. It cannot tell NEGATIVE from MALIGNANT, so the lexicon does. */
function overallSentiment(
  rating: Rating,
  judged?: { score: number; labels: LabelProbability[] },
): OverallSentiment {
  if (!judged) return { ...rating, labels: null };
  const { score, labels } = judged;
  const negative = rating.level === 'MALIGNANT' ? rating.level : 'NEGATIVE';
  return {
    score,
    polarity: score,
    level: score >= 0.2 ? 'POSITIVE' : score > -0.2 ? 'NEUTRAL' : negative,
    labels,
  };
}

/** Parts of speech, entities, facts, keywords, senses and sentiment of a text in English, Chinese or both. */
export const annotate = async (text: string, options?: AnnotateOptions) => new Reader(options).annotate(text);
