/** Stretches that a sentence reads just as well without, and that a pattern may therefore step over. */
import { isChinese, isHyphen, wordSet, type ParsedSentence, type Word } from '../words.js';
import { isHedge } from './claims.js';

/** Where the asides of one kind that start at word `from` end. */
type Aside = (sentence: ParsedSentence, from: number) => number[];

const MAX_INSERTED_WORDS = 20;
const MAX_PHRASE_WORDS = 8;

const closers = new Map([
  [',', ','],
  ['(', ')'],
  ['—', '—'],
  ['--', '--'],
]);

const followsName = ({ mentions }: ParsedSentence, from: number) => mentions.some(({ to }) => to === from);

/** After a name: "Maria, 45, works", "Maria (45) works" and "Maria, who works". */
const insertion: Aside = (sentence, from) => {
  if (!followsName(sentence, from)) return [];
  const rest = sentence.words.slice(from, from + MAX_INSERTED_WORDS).map(({ normal }) => normal);
  const closer = closers.get(rest[0]);
  const lengths = [
    closer ? rest.indexOf(closer, 1) : -1,
    rest.slice(0, 2).findIndex((word) => /^(who|which)$/.test(word)),
  ];
  return lengths.filter((length) => length >= 0).map((length) => from + length + 1);
};

/** Adverbs, and marks of tense that leave the claim whole. */
const tenseMarks = wordSet('has have had will did 了 过 已 已经 曾 曾经 现 目前 现在 正式 成功 宣布 全资');

const adverb: Aside = ({ words }, from) => {
  const { partOfSpeech, normal } = words[from];
  return (partOfSpeech === 'ADV' || tenseMarks.has(normal)) && !isHedge(words, from) ? [from + 1] : [];
};

const dateWords = wordSet(
  'january february march april may june july august september october november december 年 月 日',
);

const isOfDate = (word?: Word) =>
  word !== undefined &&
  (word.partOfSpeech === 'NUM' || word.chineseTag === 't' || dateWords.has(word.normal));

/** "On May 4, 1961" and 去年. An English date needs its preposition. */
const date: Aside = ({ words }, from) => {
  const start = /^(in|on)$/.test(words[from].normal) ? from + 1 : from;
  let to = start;
  while (isOfDate(words[to]) || (to > start && words[to]?.normal === ',' && isOfDate(words[to + 1]))) to++;
  return to > start && (start > from || words.slice(from, to).some(isChinese)) ? [to] : [];
};

const coverbs = wordSet('以 于 在 用 斥资 耗资 出资 花 花费 通过');

/** A Chinese phrase of means, time or place, which stands before the verb: 以95亿美元. */
const coverbPhrase: Aside = ({ words }, from) => {
  const ends: number[] = [];
  if (!coverbs.has(words[from].normal)) return ends;
  for (let i = from + 1; i < Math.min(words.length, from + MAX_PHRASE_WORDS); i++) {
    if (/^(VERB|PUNCT)$/.test(words[i].partOfSpeech) || isHedge(words, i)) break;
    ends.push(i + 1);
  }
  return ends;
};

/** What a name is introduced as: "the British start-up DeepMind", 视频网站优酷. */
const description: Aside = ({ words, mentions }, from) => {
  const name = mentions.find(({ to }) => to > from);
  const isObject = /^(VERB|ADP|AUX)$/.test(words[from - 1]?.partOfSpeech);
  if (!isObject || !name || name.from <= from || name.from - from > MAX_PHRASE_WORDS) return [];
  for (let i = from; i < name.from; i++) {
    const inCompound = [i - 1, i, i + 1].some((at) => isHyphen(words, at));
    if (!(inCompound || /^(DET|ADJ|NOUN|PROPN)$/.test(words[i].partOfSpeech)) || isHedge(words, i)) return [];
  }
  return [name.from];
};

/** Words after which a sentence may have turned to another subject. */
const turnsAway = ({ partOfSpeech, lemma }: Word) =>
  partOfSpeech === 'PRON' || partOfSpeech === 'SCONJ' || /^(say|说|称|表示)$/.test(lemma);

/** The earlier predicates of the name that opens a sentence: "Maria was born in Lima and works for Google". */
const earlierPredicates: Aside = ({ words, mentions }, from) => {
  const [subject] = mentions;
  const ends: number[] = [];
  if (subject?.from !== 0 || subject.to !== from) return ends;
  for (let i = from; i < words.length - 1; i++) {
    const isOtherPerson = mentions.some((mention) => mention.from === i && mention.type === 'PERSON');
    if (isOtherPerson || isHedge(words, i) || turnsAway(words[i])) break;
    const joins = words[i].normal === (isChinese(words[0]) ? ',' : 'and');
    if (joins && !mentions.some((mention) => mention.from === i + 1)) ends.push(i + 1);
  }
  return ends;
};

const asides = [insertion, adverb, date, coverbPhrase, description, earlierPredicates];

/** Where the asides that start at word `from` end. */
export const asideEnds: Aside = (sentence, from) =>
  from < sentence.words.length ? asides.flatMap((aside) => aside(sentence, from)) : [];
