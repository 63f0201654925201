/** Whose opinion a sentiment word is. */
import { isChinese, wordSet, type Range, type Word } from '../words.js';
import type { Cue } from './lexicon.js';
import { feelings, followsPreposition, isAttitude, reporting, type Scene } from './scene.js';

type Rule = (scene: Scene, cue: Cue) => Range | undefined;

const people = wordSet(
  'i we you he she they everyone everybody nobody 我 我们 你 你们 他 她 他们 她们 大家 本人',
);

const isReport = (word: Word) =>
  reporting.has(word.lemma) && (word.partOfSpeech === 'VERB' || isChinese(word));

/** The pronoun, name or noun phrase that starts at `index`, after any determiner. */
function partyAt({ words, things }: Scene, index: number): Range | undefined {
  const from = words[index]?.partOfSpeech === 'DET' ? index + 1 : index;
  return people.has(words[from]?.normal)
    ? { from, to: from + 1 }
    : things.find((thing) => thing.from === from);
}

/** In Chinese the topic stands where a subject would (房间很满意), so a holder needs a name, an object or a report. */
function canHold({ words, clauses, mentions, topics }: Scene, from: number, verb: number): boolean {
  if (!isChinese(words[verb]) || people.has(words[from].normal)) return true;
  const isObject = (topic: Range) =>
    topic.from > from &&
    clauses[topic.from] === clauses[verb] &&
    (topic.from > verb || followsPreposition(words, topic.from));
  return (
    // 感觉 follows a topic as often as a person: 房间感觉不错.
    (reporting.has(words[verb].lemma) && words[verb].lemma !== '感觉') ||
    mentions.some((mention) => mention.from === from && mention.type === 'PERSON') ||
    topics.some(isObject)
  );
}

/** The party before word `verb` in its clause that no preposition governs. */
function subjectOf(scene: Scene, verb: number): Range | undefined {
  for (let from = verb - 1; scene.clauses[from] === scene.clauses[verb]; from--) {
    const party = partyAt(scene, from);
    if (party?.from !== from || party.to > verb || followsPreposition(scene.words, from)) continue;
    if (canHold(scene, from, verb)) return party;
  }
}

/** Who has the attitude that the cue is: "critics praised it", "praised by critics". */
const feeler: Rule = (scene, cue) => {
  if (!isAttitude(scene, cue)) return;
  const { words } = scene;
  const isPassive = words[cue.from].partOfSpeech === 'VERB' && words[cue.from - 1]?.lemma === 'be';
  // "Was praised" has its holder after it, but "was disappointed" has it before.
  if (!isPassive || feelings.has(words[cue.from].normal)) return subjectOf(scene, cue.from);
  return words[cue.to]?.normal === 'by' ? partyAt(scene, cue.to + 1) : undefined;
};

/** "Maria thinks that …". A report ends at a "but". */
const speakerBefore: Rule = (scene, cue) => {
  const verb = scene.words.slice(0, cue.from).findLastIndex(isReport);
  const turns = ({ kind, value, from }: Cue) =>
    kind === 'TURN' && value > 1 && verb < from && from < cue.from;
  return verb < 0 || scene.cues.some(turns) ? undefined : subjectOf(scene, verb);
};

/** "According to Maria, …". */
const source: Rule = (scene) => {
  const at = scene.words.findIndex(
    ({ normal }, i, words) => normal === '据' || (normal === 'to' && words[i - 1]?.normal === 'according'),
  );
  return at < 0 ? undefined : partyAt(scene, at + 1);
};

/** A last clause may tell who spoke, on either side of its verb. In Chinese it does so only after quotation marks. */
const speakerAfter: Rule = (scene, cue) => {
  const { words, clauses } = scene;
  const verb = words.findLastIndex(({ lemma }) => /^(say|write|说|表示)$/.test(lemma));
  if (clauses[verb] !== clauses.at(-1) || clauses[verb] === clauses[cue.from]) return;
  const isQuoted = words.slice(cue.to, verb).some(({ normal }) => /^["”」]$/.test(normal));
  return isQuoted || !isChinese(words[verb])
    ? (subjectOf(scene, verb) ?? partyAt(scene, verb + 1))
    : undefined;
};

/** The writer's own opinion has no holder, unless the writer says "I". */
export const holderOf: Rule = (scene, cue) =>
  feeler(scene, cue) ?? speakerBefore(scene, cue) ?? source(scene, cue) ?? speakerAfter(scene, cue);
