/** The parties to an opinion: who holds it, and what it is about. */
import { isChinese, isNoun, wordSet, type ParsedSentence, type Range, type Word } from '../words.js';
import type { Cue } from './lexicon.js';

/** The lists are model-labelled. The subject of these verbs holds the opinions that they report. */
const reporting = wordSet(`
  say think believe feel find consider call describe argue insist write tell warn complain
  说 称 认为 觉得 感觉 表示 指出 评价 反映 抱怨 直言 坦言
`);

/** The subject of these words holds the opinion that they are, and their object is its target. */
const attitudes = wordSet(`
  love adore enjoy admire appreciate praise applaud recommend welcome approve support trust thank hate dislike despise
  detest regret criticize criticise condemn blame slam oppose fear complain stand
  爱 喜欢 喜爱 热爱 欣赏 佩服 称赞 赞扬 赞赏 表扬 推荐 支持 感谢 满意 讨厌 痛恨 恨 反感 批评 指责 谴责 抱怨 投诉 后悔 失望 不满 担心 担忧
`);

const feelings = wordSet(`
  happy pleased satisfied delighted impressed thrilled glad unhappy disappointed dissatisfied angry annoyed frustrated
  upset worried
`);

const isReport = (word: Word) =>
  reporting.has(word.lemma) && (word.partOfSpeech === 'VERB' || isChinese(word));

const people = wordSet(
  'i we you he she they everyone everybody nobody 我 我们 你 你们 他 她 他们 她们 大家 本人',
);

/** Nouns that name no thing to have an opinion of. */
const emptyNouns = wordSet(`
  bit lot time times way today yesterday
  时候 感觉 总体 整体 有点 点 人 想象 想像 预期 地方 方面 样子 结果 小时 分钟 下次 这家 家 话 时 心
`);

/** A sentence, with the clause of each word and the things that an opinion can be about. */
export class Parties {
  private readonly words: readonly Word[];
  private readonly topics: readonly Range[];

  constructor(
    private readonly sentence: ParsedSentence,
    private readonly clauses: readonly number[],
    private readonly cues: readonly Cue[],
  ) {
    this.words = sentence.words;
    const things = sentence.things.filter(({ to }) => !isChinese(this.words[to - 1]));
    this.topics = [...things, ...this.chineseTopics()]
      .filter(({ from, to }) => !emptyNouns.has(this.words[to - 1].normal) && !this.isYardstick(from))
      .sort((a, b) => a.from - b.from);
  }

  /** Whose opinion `cue` is. Nothing stands for the writer, unless the writer says "I". */
  holderOf(cue: Cue): Range | undefined {
    return this.feeler(cue) ?? this.speakerBefore(cue) ?? this.source() ?? this.speakerAfter(cue);
  }

  /**
   * What `cue` is said of: the thing that it stands before ("great food", "love this phone"), or else the nearest
   * thing before it in its clause ("the food was great"), or else what the clause before was about.
   */
  targetOf(cue: Cue, holder?: Range): Range | undefined {
    const topics = this.topics.filter(({ from }) => from !== holder?.from);
    const around = topics.find(({ from, to }) => from <= cue.from && cue.to <= to);
    if (around && cue.to < around.to) return { from: cue.to, to: around.to };
    const after = topics.find(({ from }) => from >= cue.to && this.clauses[from] === this.clauses[cue.from]);
    if (after && this.governs(cue, after)) return this.possessed(after);
    const before = topics.filter(({ to }) => to <= cue.from);
    const near = before.filter(({ from }) => this.clauses[from] === this.clauses[cue.from]);
    // In "the food at the hotel was great", the thing after the preposition is not the subject.
    const subject = near.findLast(({ from }) => !this.followsPreposition(from)) ?? near.at(-1);
    if (subject) return subject;
    if (after && !isChinese(this.words[cue.from])) return this.leadsTo(cue, after) ? after : undefined;
    return before.findLast(({ from }) => !this.followsPreposition(from));
  }

  /** Who has the attitude that `cue` is: "critics praised it", "praised by critics". */
  private feeler(cue: Cue): Range | undefined {
    if (!this.isAttitude(cue)) return;
    const next = this.words[cue.to]?.normal;
    const isPassive =
      this.words[cue.from].partOfSpeech === 'VERB' && this.words[cue.from - 1]?.lemma === 'be';
    // "Was praised" has its holder after it, but "was disappointed" has it before.
    if (!isPassive || feelings.has(this.words[cue.from].normal)) return this.subjectOf(cue.from);
    return next === 'by' ? this.partyAt(cue.to + 1) : undefined;
  }

  /** "Maria thinks that …". A report ends at a "but". */
  private speakerBefore(cue: Cue): Range | undefined {
    const verb = this.words.findLastIndex((word, i) => i < cue.from && isReport(word));
    const turns = ({ kind, value, from }: Cue) =>
      kind === 'TURN' && value > 1 && verb < from && from < cue.from;
    return verb < 0 || this.cues.some(turns) ? undefined : this.subjectOf(verb);
  }

  /** "According to Maria, …". */
  private source(): Range | undefined {
    const { words } = this;
    const at = words.findIndex(
      ({ normal }, i) => normal === '据' || (normal === 'to' && words[i - 1]?.normal === 'according'),
    );
    return at < 0 ? undefined : this.partyAt(at + 1);
  }

  /** After a quotation, the speaker may stand on either side of the verb. */
  private speakerAfter(cue: Cue): Range | undefined {
    const verb = this.words.findIndex(
      ({ lemma }, i) => this.clauses[i] > this.clauses[cue.from] && /^(say|write|说|表示)$/.test(lemma),
    );
    const closes =
      verb >= 0 &&
      this.clauses[verb] === this.clauses.at(-1) &&
      this.words
        .slice(cue.to, verb)
        .some(({ normal }) => /^["”」]$/.test(normal) || !isChinese(this.words[verb]));
    return closes ? (this.subjectOf(verb) ?? this.partyAt(verb + 1)) : undefined;
  }

  /** In 手机的屏幕 the screen is meant, and in "the phone's screen" too. */
  private possessed(owner: Range): Range {
    const owns = /^(的|['’]s)$/.test(this.words[owner.to]?.normal);
    const owned = this.topics.find(({ from }) => owns && from === owner.to + 1);
    return owned ? this.possessed(owned) : owner;
  }

  /** Whether a word of blame or praise that is no noun reaches `thing` without entering another clause. */
  private leadsTo(cue: Cue, thing: Range): boolean {
    const opensClause = this.words.slice(cue.to, thing.from).some(({ normal }) => normal === 'that');
    return !opensClause && !isNoun(this.words[cue.from]);
  }

  private isAttitude({ from, to, part }: Cue): boolean {
    return this.words
      .slice(from, to)
      .some(
        ({ lemma, normal }) =>
          attitudes.has(part?.text ?? lemma) || feelings.has(normal) || feelings.has(lemma),
      );
  }

  private governs(cue: Cue, { from }: Range): boolean {
    const between = this.words.slice(cue.to, from);
    if (between.length > 3 || (between[0]?.normal === 'that' && !this.isAttitude(cue))) return false;
    if (this.isAttitude(cue))
      return between.every(({ partOfSpeech }) => partOfSpeech !== 'VERB' && partOfSpeech !== 'CCONJ');
    return between.every(
      ({ partOfSpeech, normal }) => /^(DET|ADJ|PRON)$/.test(partOfSpeech) || /^(的|of)$/.test(normal),
    );
  }

  /** The word before the phrase at `from`, not counting its determiners. */
  private opener(from: number): Word | undefined {
    return this.words
      .slice(0, from)
      .findLast(
        ({ partOfSpeech, normal }) =>
          partOfSpeech !== 'DET' && !/^(my|our|his|her|their|your|我|的)$/.test(normal),
      );
  }

  private followsPreposition(from: number): boolean {
    return this.opener(from)?.partOfSpeech === 'ADP';
  }

  /** What something is compared with is not what is judged. */
  private isYardstick(from: number): boolean {
    return /^(比|than)$/.test(this.opener(from)?.normal ?? '');
  }

  /** The pronoun, name or noun phrase that starts at `index`, after any determiner. */
  private partyAt(index: number): Range | undefined {
    const from = this.words[index]?.partOfSpeech === 'DET' ? index + 1 : index;
    if (people.has(this.words[from]?.normal)) return { from, to: from + 1 };
    return this.sentence.things.find((thing) => thing.from === from);
  }

  /** The party before word `index` in its clause that no preposition governs. */
  private subjectOf(index: number): Range | undefined {
    for (let from = index - 1; from >= 0 && this.clauses[from] === this.clauses[index]; from--) {
      const party = this.partyAt(from);
      if (party?.from !== from || party.to > index || this.followsPreposition(from)) continue;
      if (people.has(this.words[from].normal) || this.canHold(party, index)) return party;
    }
  }

  /** In Chinese the topic stands where a subject would (房间很满意), so a holder needs a name, an object or a report. */
  private canHold({ from }: Range, verb: number): boolean {
    if (!isChinese(this.words[verb])) return true;
    const inClause = (at: number) => at > from && this.clauses[at] === this.clauses[verb];
    return (
      (reporting.has(this.words[verb].lemma) && this.words[verb].lemma !== '感觉') ||
      this.sentence.mentions.some((mention) => mention.from === from && mention.type === 'PERSON') ||
      this.topics.some(
        (topic) => inClause(topic.from) && (topic.from > verb || this.followsPreposition(topic.from)),
      )
    );
  }

  /**
   * Names, and runs of nouns of any length (菜, 房间 / 隔音). A verb counts where it is the subject, as in 送餐很快.
   * Sentiment words and set phrases, which jieba often tags as nouns, do not.
   */
  private chineseTopics(): Range[] {
    const { words, cues } = this;
    const cueAt = (i: number) => cues.find(({ from, to, kind }) => kind !== 'INERT' && from <= i && i < to);
    const isTopic = (i: number) => {
      const word = words[i];
      if (!isChinese(word) || cueAt(i) || emptyNouns.has(word.normal)) return false;
      if (word.chineseTag === 'l') return this.followsPreposition(i);
      if (isNoun(word)) return !/^[qtg]/.test(word.chineseTag!);
      const opensClause = i === 0 || /^(PUNCT|CCONJ|SCONJ|NOUN|PART)$/.test(words[i - 1].partOfSpeech);
      const isJudged =
        cueAt(i + 1) !== undefined || words[i - 1]?.normal === '的' || words[i + 1]?.partOfSpeech === 'ADV';
      return (
        word.chineseTag === 'v' &&
        word.text.length === 2 &&
        !reporting.has(word.normal) &&
        opensClause &&
        isJudged
      );
    };
    const runs: Range[] = [];
    for (let from = 0; from < words.length; from++) {
      let to = from;
      while (to < words.length && isTopic(to)) to++;
      if (to > from) runs.push({ from, to });
      from = to;
    }
    return runs;
  }
}
