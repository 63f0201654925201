/**
 * Chinese names. jieba's dictionary tags thousands of ordinary words as names (南瓜, 回国, 顾问), so a tag alone is
 * never enough: a name also needs a list, its own shape or its neighbours to vouch for it.
 */
import { jieba } from '../../text/jieba.js';
import { isChinese, type Mention, type Sentence, type Word } from '../words.js';
import {
  chineseTitles,
  compoundSurnames,
  everydayNames,
  givenCharacters,
  isOrganizationHead,
  listedType,
  personalVerbs,
  PLACE_HEAD,
  plainSurnames,
  SCOPE,
  soundCharacters,
} from './chinese-gazetteer.js';
import { surnames } from './gazetteer.js';

type Words = readonly Word[];

/** Where the name that starts at word `from` ends, if one starts there. */
type Rule = (words: Words, from: number) => number | undefined;

/** How many words may stand between a name and its head word: 中国 / 国际 / 航空 / 公司. */
const MAX_MODIFIERS = 5;

const hasTag = (word: Word | undefined, tags: RegExp) => tags.test(word?.chineseTag ?? '');
/** Whether the dictionary has a word as some kind of name, or does not have it. */
const mayBeName = (word: Word) => word.partOfSpeech === 'PROPN' || word.chineseTag === 'x';
const continues = (word?: Word) => isChinese(word) && !word!.opensLine;
const spelling = (words: Words, from: number, to: number) =>
  words.slice(from, to).reduce((text, { normal }) => text + normal, '');
const inDictionary = (text: string) => jieba().cut(text, false).length === 1;
const isSounded = (text: string) => [...text].every((character) => soundCharacters.has(character));

/** Characters that do the work of grammar, and so are no part of a name that the segmenter guessed. */
const GRAMMAR =
  /[的了着过是在和与及或对把被给让向从到为以于由将就也都还又很太不没这那该各每某其之等说称们个我你他她有要会能来去上下里曾已并而但]/;

/** The end of the run of up to `most` characters that make no word of their own. */
function unknownEnd(words: Words, from: number, most: number): number {
  let to = from;
  while (to < from + most && hasTag(words[to], /^x$/) && !GRAMMAR.test(words[to].normal)) to++;
  return to;
}

function isPlace(word: Word): boolean {
  const { normal } = word;
  const listed = listedType(normal);
  if (listed || everydayNames.has(normal)) return listed === 'PLACE';
  if (normal.length < 2 || word.partOfSpeech !== 'PROPN') return false;
  // The dictionary holds the full names of China's cities and counties, which vouch for their short ones.
  if (
    hasTag(word, /^ns$/) &&
    !/^[大小]/.test(normal) &&
    ['市', '县'].some((head) => inDictionary(normal + head))
  )
    return true;
  if (normal.length === 2) return /[州县]$/.test(normal) && !GRAMMAR.test(normal);
  if (hasTag(word, /^ns$/) && isSounded(normal)) return true;
  if (/(城市|都市|[乡城]镇|地区|山区|^共和国)$|^[各小]/.test(normal)) return false;
  return hasTag(word, /^ns$/) ? PLACE_HEAD.test(normal) : /[市县区镇村堡]$/.test(normal);
}

const isPlaceHead = (word?: Word) => continues(word) && PLACE_HEAD.exec(word!.normal)?.index === 0;

const place: Rule = (words, from) => {
  const first = words[from];
  if (isPlace(first)) return isPlaceHead(words[from + 1]) ? from + 2 : from + 1;
  // An unknown name before a unit of government: 青墩 / 村.
  for (const to of [from + 2, from + 1, from + 3]) {
    if (!/^[市县镇乡村]$/.test(words[to]?.normal)) continue;
    const isStem =
      to === from + 1 ? first.partOfSpeech === 'PROPN' : unknownEnd(words, from, to - from) === to;
    if (isStem) return to + 1;
  }
};

/** The end of the run of words that are all spelled by sound. */
function soundedEnd(words: Words, from: number): number {
  let to = from;
  const fits = (word: Word) =>
    isSounded(word.normal) && (word.normal.length === 1 ? !GRAMMAR.test(word.normal) : mayBeName(word));
  while (continues(words[to]) && fits(words[to]) && (to === from || !listedType(words[to].normal))) to++;
  return to;
}

const followsTitle = (words: Words, from: number) => chineseTitles.has(words[from - 1]?.normal);
const leadsToPerson = (word?: Word) =>
  chineseTitles.has(word?.normal ?? '') || personalVerbs.has(word?.normal ?? '');

const foreignPerson: Rule = (words, from) => {
  let to = soundedEnd(words, from);
  const isDot = (at: number) => /^[·•・]$/.test(words[at]?.normal) && soundedEnd(words, at + 1) > at + 1;
  const name = spelling(words, from, to);
  if (to === from || words[from].partOfSpeech === 'NUM') return;
  if (isDot(to)) {
    while (isDot(to)) to = soundedEnd(words, to + 1);
    return to;
  }
  if (listedType(words[from].normal) || !words.slice(from, to).some(mayBeName)) return;
  const vouched = followsTitle(words, from) || leadsToPerson(words[to]);
  if (to === from + 1 && !vouched && !hasTag(words[from], /^nr/)) return;
  return name.length > 2 || (name.length === 2 && vouched) ? to : undefined;
};

/** How many characters at the start of a word are a surname. */
function surnameLength({ normal }: Word): number {
  if (compoundSurnames.has(normal.slice(0, 2))) return 2;
  return Number(surnames.has(normal[0]) || plainSurnames.has(normal[0]));
}

/** No one sign makes a name: 高兴 has a usual given name, and 王八 a plain surname. */
const ENOUGH_SIGNS = 2;

/** How many signs there are that some words, which open with a surname, are a person's name. */
function signsOfPerson(words: Words, from: number, to: number, given: readonly string[]): number {
  const name = words.slice(from, to);
  const isUsual = given.map((character) => givenCharacters.has(character));
  if (name.length > 1 && !isUsual.every(Boolean)) {
    // An unusual character belongs to the name only if it makes no word, by itself or with what follows.
    const overlaps = isChinese(words[to]) && inDictionary(given.at(-1)! + words[to].normal[0]);
    if (unknownEnd(words, from, name.length) < to || overlaps) return 0;
  }
  if (given.length === 1 && /[子家氏]/.test(given[0])) return 0;
  const signs = [
    plainSurnames.has(name[0].normal[0]) || surnameLength(name[0]) === 2,
    isUsual.every(Boolean),
    given.length === 2 && isUsual.some(Boolean) && name.every(mayBeName),
    followsTitle(words, from) || leadsToPerson(words[to]),
    name.every(mayBeName) && (words[from - 1]?.normal === '、' || words[to]?.normal === '、'),
  ];
  return signs.filter(Boolean).length;
}

/** A surname and a given name of one or two characters, in one word or in several; or a surname before a title. */
const chinesePerson: Rule = (words, from) => {
  const first = words[from];
  const surname = surnameLength(first);
  const canOpen =
    first.normal.length > 1
      ? mayBeName(first) && hasTag(first, /^nr/)
      : !GRAMMAR.test(first.normal) || followsTitle(words, from);
  if (surname === 0 || !canOpen) return;
  for (let to = Math.min(from + 3, words.length); to > from; to--) {
    const given = [...spelling(words, from, to).slice(surname)];
    if (given.length > 2 || !words.slice(from + 1, to).every(continues)) continue;
    if (given.length === 0)
      return plainSurnames.has(first.normal) && chineseTitles.has(words[to]?.normal) ? to : undefined;
    if (signsOfPerson(words, from, to, given) >= ENOUGH_SIGNS) return to;
  }
};

/** Whether a word is the whole name of an organisation: 复旦大学 is, and 商业银行 is a kind of one. */
function isOrganization({ normal, chineseTag }: Word): boolean {
  if (listedType(normal)) return listedType(normal) === 'ORGANIZATION';
  if (normal.length < 3 || !isOrganizationHead(normal)) return false;
  if (SCOPE.test(normal)) return normal.length > 4;
  for (let length = 2; length < normal.length; length++) if (listedType(normal.slice(0, length))) return true;
  const [stem] = jieba().tag(normal.slice(0, -2), true);
  return chineseTag === 'nt' && normal.length > 3 && /^(n[rsz]|x)/.test(stem.tag);
}

const isModifier = (word: Word) =>
  word.normal === '驻' ||
  /^(第.+|[省市县区])$/.test(word.normal) ||
  (hasTag(word, /^x$/) && !GRAMMAR.test(word.normal)) ||
  (word.normal.length > 1 && hasTag(word, /^(n.*|vn|j|b|l|a)$/) && !chineseTitles.has(word.normal));

/** The last head word in the run of modifiers at `from`. */
const organizationEnd: Rule = (words, from) => {
  let end: number | undefined;
  for (let i = from; i <= from + MAX_MODIFIERS && continues(words[i]); i++) {
    const { normal } = words[i];
    if (end && (listedType(normal) || isOrganization(words[i]))) break;
    if (isOrganizationHead(normal) && words[i].partOfSpeech !== 'VERB') end = i + 1;
    else if (!isModifier(words[i])) break;
  }
  return end;
};

/** The head of a firm's name, before which any unusual word is a name: 小米 / 公司. */
const FIRM = /(公司|集团|大学|银行|俱乐部|酒店|饭店)$/;

function brandedEnd(words: Words, from: number): number | undefined {
  const first = words[from];
  if (SCOPE.exec(first.normal)?.[0] === first.normal) {
    // 国家 / 银行 is a kind of body, and 国家 / 统计局 is one of them.
    const to = organizationEnd(words, from + 1);
    return to && spelling(words, from, to).length > 4 ? to : undefined;
  }
  const isBrand =
    everydayNames.has(first.normal) || (first.partOfSpeech === 'PROPN' && first.normal.length > 1);
  const stemEnd = isBrand ? from + 1 : unknownEnd(words, from, 4);
  if (spelling(words, from, stemEnd).length < 2) return;
  const to = organizationEnd(words, stemEnd);
  return to && to <= stemEnd + 2 && FIRM.test(words[to - 1].normal) ? to : undefined;
}

/** The name that starts at word `from`, if one does. The words are pieces, as `piecesOf` cuts them. */
export function chineseMention({ words }: Sentence, from: number): Mention | undefined {
  const mention = (type: string, to?: number) => (to === undefined ? undefined : { from, to, type });
  // The segmenter cuts some well-known names in two: 字节 / 跳动.
  const isPair = continues(words[from + 1]) && listedType(spelling(words, from, from + 2)) === 'ORGANIZATION';
  if (isPair || isOrganization(words[from])) {
    const to = from + (isPair ? 2 : 1);
    return mention('ORGANIZATION', organizationEnd(words, to) ?? to);
  }
  const placeEnd = place(words, from);
  const organization = placeEnd ? organizationEnd(words, placeEnd) : brandedEnd(words, from);
  if (organization) return mention('ORGANIZATION', organization);
  const personEnd = Math.max(chinesePerson(words, from) ?? 0, foreignPerson(words, from) ?? 0);
  if (personEnd > (placeEnd ?? 0)) return mention('PERSON', personEnd);
  return mention('PLACE', placeEnd);
}
