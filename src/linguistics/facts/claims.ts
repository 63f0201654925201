/** Whether a sentence claims what some of its words say, or only denies, supposes, asks or hopes it. */
import { wordSet, type Range, type Word } from '../words.js';

/** The lists are model-labelled. These words take the claim from what follows them in their clause. */
const hedges = wordSet(`
  not no never neither nor nobody none cannot hardly deny denial refute dispute reject dismiss doubt doubtful unlikely
  unclear false untrue falsely wrongly mistakenly myth hoax lie pretend imagine suppose hope wish want plan intend aim
  try attempt fail refuse threaten expect predict fear suspect wonder ask whether speculate speculation rumor rumour
  rumored rumoured allege allegation allegedly reportedly supposedly perhaps maybe possibly possible probably likely almost nearly
  不 没 未 无 没有 不是 不会 并未 并非 并不 尚未 从未 未能 不曾 否认 驳斥 辟谣 怀疑 谣言 谣传 传言 传闻 网传 据传 据说 听说 误传 谎称
  希望 但愿 盼望 期待 想 想要 计划 打算 准备 拟 有意 考虑 试图 拒绝 放弃 建议 预计 预测 猜测 担心 可能 或许 也许 或将 有望 是否 会不会
  是不是 差点 险些 以为
`);

/** These count only as auxiliaries, as "May" is also a month. */
const modals = wordSet('may might could would should must');

/** A condition takes the claim from the whole sentence: from what it supposes, and from what would follow. */
const conditions = wordSet(
  'if unless assuming supposing 如果 假如 假设 假若 倘若 若 要是 万一 一旦 除非 即使 只要',
);

/** These take back what was said before them: "The report that … is false". */
const retractions = wordSet(`
  false untrue falsely wrong unfounded baseless fake hoax myth rumor rumour denied debunked
  不实 谣言 谣传 传言 传闻 误传 假消息 假 虚假 辟谣 否认 属实 子虚乌有
`);

/** A comma after these does not end their reach: 有传言称，…. */
const leadsOn = wordSet('称 说 是 表示');

const CLAUSE_END = /^([,;]|but|但|但是|不过|然而)$/;

export function isHedge(words: readonly Word[], index: number): boolean {
  const { normal, lemma, partOfSpeech } = words[index];
  if (modals.has(normal)) return partOfSpeech === 'AUX';
  if (normal === 'not' && words[index + 1]?.normal === 'only') return false;
  return partOfSpeech !== 'PROPN' && (hedges.has(normal) || hedges.has(lemma));
}

function isHedged(words: readonly Word[], from: number): boolean {
  for (let i = from - 1; i >= 0; i--) {
    if (isHedge(words, i)) return true;
    const goesOn =
      words[i].normal === ',' &&
      i > 0 &&
      (leadsOn.has(words[i - 1].normal) || (i === 1 && isHedge(words, 0)));
    if (CLAUSE_END.test(words[i].normal) && !goesOn) return false;
  }
  return false;
}

/** "Had Google bought it" and "Were Google to buy it" are conditions without an "if". */
const isInverted = ([first]: readonly Word[]) => /^(had|were|should)$/.test(first.normal);

const isQuestion = (words: readonly Word[]) =>
  words.slice(-2).some(({ normal }) => /^(\?+|吗)$/.test(normal));

/** Whether the sentence asserts the statement at `range`. Only words outside the range can take that away. */
export function isClaimed(words: readonly Word[], { from, to }: Range): boolean {
  const after = words.slice(to);
  if (isQuestion(after) || (from > 0 && isInverted(words)) || isHedged(words, from)) return false;
  if ([...words.slice(0, from), ...after].some(({ normal }) => conditions.has(normal))) return false;
  // What a relative clause says stands, whatever the main clause goes on to deny.
  const isRelative = words.slice(from, to).some(({ normal }) => normal === 'who' || normal === 'which');
  return isRelative || !after.some(({ normal }, i) => retractions.has(normal) && !isAttribute(after, i));
}

/** "False" in "false teeth" takes nothing back. */
const isAttribute = (words: readonly Word[], index: number) =>
  words[index].partOfSpeech === 'ADJ' &&
  words[index + 1]?.partOfSpeech === 'NOUN' &&
  words[index + 1].start > words[index].end;
