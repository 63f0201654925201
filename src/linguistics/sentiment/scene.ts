/** What the rules for the holder and the target of an opinion both know of its sentence. The lists are model-labelled. */
import { isChinese, isNoun, wordSet, type ParsedSentence, type Range, type Word } from '../words.js';
import type { Cue } from './lexicon.js';

export interface Scene extends ParsedSentence {
  readonly cues: readonly Cue[];
  /** The number of each word's clause. */
  readonly clauses: readonly number[];
  /** The things that an opinion can be about, in order. */
  readonly topics: readonly Range[];
}

/** The subject of these verbs holds the opinions that they report. */
export const reporting = wordSet(`
  say think believe feel find consider call describe argue insist write tell warn complain
  说 称 认为 觉得 感觉 表示 指出 评价 反映 抱怨 直言 坦言
`);

/** The subject of these words holds the opinion that they are, and their object is its target. */
const attitudes = wordSet(`
  love adore enjoy admire appreciate praise applaud recommend welcome approve support trust thank hate dislike despise
  detest regret criticize criticise condemn blame slam oppose fear complain stand
  爱 喜欢 喜爱 热爱 欣赏 佩服 称赞 赞扬 赞赏 表扬 推荐 支持 感谢 满意 讨厌 痛恨 恨 反感 批评 指责 谴责 抱怨 投诉 后悔 失望 不满 担心 担忧
`);

export const feelings = wordSet(`
  happy pleased satisfied delighted impressed thrilled glad unhappy disappointed dissatisfied angry annoyed frustrated
  upset worried
`);

/** Nouns that name no thing to have an opinion of. */
const emptyNouns = wordSet(`
  bit lot time times way today yesterday
  时候 感觉 总体 整体 有点 点 人 想象 想像 预期 地方 方面 样子 结果 小时 分钟 下次 这家 家 话 时 心
`);

export function isAttitude({ words }: Scene, { from, to, part }: Cue): boolean {
  const names = ({ lemma, normal }: Word) =>
    attitudes.has(part?.text ?? lemma) || feelings.has(normal) || feelings.has(lemma);
  return words.slice(from, to).some(names);
}

const isDeterminer = ({ partOfSpeech, normal }: Word) =>
  partOfSpeech === 'DET' || /^(my|our|his|her|their|your|我|的)$/.test(normal);

/** The word before the phrase at `from`, not counting its determiners. */
const opener = (words: readonly Word[], from: number) =>
  words.slice(0, from).findLast((word) => !isDeterminer(word));

export const followsPreposition = (words: readonly Word[], from: number) =>
  opener(words, from)?.partOfSpeech === 'ADP';

/**
 * Whether a Chinese word names something: a noun of any length (菜), or a verb where it is the subject (送餐很快).
 * Sentiment words and set phrases, which jieba often tags as nouns, do not.
 */
function isChineseTopic(words: readonly Word[], cues: readonly Cue[], i: number): boolean {
  const isCue = (at: number) => cues.some(({ from, to, kind }) => kind !== 'INERT' && from <= at && at < to);
  const word = words[i];
  if (!isChinese(word) || isCue(i) || emptyNouns.has(word.normal)) return false;
  if (word.chineseTag === 'l') return followsPreposition(words, i);
  if (isNoun(word)) return !/^[qtg]/.test(word.chineseTag!);
  if (word.chineseTag !== 'v' || word.text.length !== 2 || reporting.has(word.normal)) return false;
  const opensClause = i === 0 || /^(PUNCT|CCONJ|SCONJ|NOUN|PART)$/.test(words[i - 1].partOfSpeech);
  return (
    opensClause && (isCue(i + 1) || words[i - 1]?.normal === '的' || words[i + 1]?.partOfSpeech === 'ADV')
  );
}

export function sceneOf(sentence: ParsedSentence, cues: readonly Cue[], clauses: readonly number[]): Scene {
  const { words, things } = sentence;
  const named = things.filter(({ to }) => !isChinese(words[to - 1]) && !emptyNouns.has(words[to - 1].normal));
  for (let from = 0; from < words.length; from++) {
    let to = from;
    while (isChineseTopic(words, cues, to)) to++;
    if (to > from) named.push({ from, to });
    from = to;
  }
  // What something is compared with is not what is judged.
  const topics = named.filter(({ from }) => !/^(比|than)$/.test(opener(words, from)?.normal ?? ''));
  return { ...sentence, cues, clauses, topics: topics.sort((a, b) => a.from - b.from) };
}
