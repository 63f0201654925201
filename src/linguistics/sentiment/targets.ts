/** What a sentiment word is said of. */
import { isChinese, isNoun, type Range } from '../words.js';
import type { Cue } from './lexicon.js';
import { followsPreposition, isAttitude, type Scene } from './scene.js';

/** How many words may stand between a sentiment word and a thing after it that it governs. */
const MAX_REACH = 3;

/** Whether `thing` is the object of `cue` ("love this phone"), or the noun that it modifies ("great food"). */
function governs(scene: Scene, cue: Cue, thing: Range): boolean {
  const between = scene.words.slice(cue.to, thing.from);
  if (between.length > MAX_REACH) return false;
  if (isAttitude(scene, cue)) return !between.some(({ partOfSpeech }) => /^(VERB|CCONJ)$/.test(partOfSpeech));
  return between.every(
    ({ partOfSpeech, normal }) =>
      normal !== 'that' && (/^(DET|ADJ|PRON)$/.test(partOfSpeech) || /^(的|of)$/.test(normal)),
  );
}

/** In 手机的屏幕 the screen is meant, and in "the phone's screen" too. */
function possessed(scene: Scene, owner: Range): Range {
  const owns = /^(的|['’]s)$/.test(scene.words[owner.to]?.normal);
  const owned = owns && scene.topics.find(({ from }) => from === owner.to + 1);
  return owned ? possessed(scene, owned) : owner;
}

/**
 * The thing that `cue` governs, or else the subject of its clause ("the food at the hotel was great"), or else in
 * English a thing later in its clause, or else what the clause before was about.
 */
export function targetOf(scene: Scene, cue: Cue, holder?: Range): Range | undefined {
  const { words, clauses } = scene;
  const topics = scene.topics.filter(({ from }) => from !== holder?.from);
  const inClause = ({ from }: Range) => clauses[from] === clauses[cue.from];
  const canBeSubject = ({ from }: Range) => !followsPreposition(words, from);

  const around = topics.find(({ from, to }) => from <= cue.from && cue.to < to);
  if (around) return { from: cue.to, to: around.to };
  const after = topics.find((topic) => topic.from >= cue.to && inClause(topic));
  if (after && governs(scene, cue, after)) return possessed(scene, after);
  const before = topics.filter(({ to }) => to <= cue.from);
  const near = before.filter(inClause);
  if (near.length > 0) return near.findLast(canBeSubject) ?? near.at(-1);
  if (!after || isChinese(words[cue.from])) return before.findLast(canBeSubject);
  const opensClause = words.slice(cue.to, after.from).some(({ normal }) => normal === 'that');
  return opensClause || isNoun(words[cue.from]) ? undefined : after;
}
