/** What the entity tagger's classifier is told of each token. Stored weights depend on all of it. */
import { tagChinese } from '../chinese.js';
import { surnames } from '../names/gazetteer.js';
import { hash, mix } from './maxent.js';
import { shapeOf, spellingFeatures } from './spelling.js';

const HAN = /^\p{sc=Han}+$/u;

/** What features are made of. Chinese tokens also get what jieba says of the word that they stand in. */
const [TOKEN, SHAPE, CLASS, WORD, WORD_BEFORE, WORD_AFTER, CLASSES_AROUND, ENDS, ATTRIBUTES] =
  Array(9).keys();

/** The hash of each attribute of each token. */
export function attributesOf(tokens: readonly string[]): Int32Array {
  const attributes = new Int32Array(ATTRIBUTES * tokens.length);
  for (let from = 0, to = 1; from < tokens.length; from = to++) {
    const isHan = HAN.test(tokens[from]);
    while (isHan && HAN.test(tokens[to] ?? '')) to++;
    const words = isHan ? tagChinese(tokens.slice(from, to).join('')) : [];
    for (let i = from, offset = 0, at = 0; i < to; offset += tokens[i++].length) {
      while (words[at]?.end <= offset) at++;
      const token = tokens[i];
      const word = words[at];
      const before = words[at - 1];
      const after = words[at + 1];
      const place = word
        ? 1 + Number(word.start === offset) + 2 * Number(word.end <= offset + token.length)
        : 0;
      const shape = isHan ? String(surnames.has(token)) : shapeOf(token);
      const row = attributes.subarray(ATTRIBUTES * i);
      row[TOKEN] = hash(0, token.toLowerCase());
      row[SHAPE] = hash(0, shape);
      row[CLASS] = hash(place, word?.chineseTag ?? shape);
      row[WORD] = hash(place, word?.normal ?? token);
      row[WORD_BEFORE] = hash(place, before?.normal ?? tokens[from - 1]);
      row[WORD_AFTER] = hash(place, after?.normal ?? tokens[to]);
      row[CLASSES_AROUND] = mix(mix(row[CLASS], hash(0, before?.chineseTag)), hash(0, after?.chineseTag));
      row[ENDS] = mix(row[CLASS], hash(word?.normal.length ?? 0, word?.normal.at(-1)));
    }
  }
  return attributes;
}

const around = (attribute: number, ...offsets: number[]) => offsets.flatMap((offset) => [offset, attribute]);

/** Each feature is a conjunction of attributes, given as pairs of an offset from the token and an attribute. */
const TEMPLATES = [
  ...[-2, -1, 0, 1, 2].flatMap((offset) =>
    [TOKEN, CLASS, WORD].map((attribute) => around(attribute, offset)),
  ),
  ...[-2, -1, 0, 1].map((offset) => around(TOKEN, offset, offset + 1)),
  ...[WORD_BEFORE, WORD_AFTER, CLASSES_AROUND, ENDS].map((attribute) => around(attribute, 0)),
  ...[-1, 1].flatMap((offset) => [around(CLASS, 0, offset), [0, CLASS, offset, TOKEN]]),
  around(TOKEN, -1, 1),
  around(TOKEN, -1, 0, 1),
  around(SHAPE, -2, -1, 0, 1),
  around(WORD_BEFORE, -2),
  around(WORD_AFTER, 2),
];

/** How far the head of a name may be from its first token, and the reverse. */
const REACH = 8;

export function featuresOf(tokens: readonly string[], attributes: Int32Array, i: number): number[] {
  const at = (offset: number, attribute: number) =>
    i + offset < 0 || i + offset >= tokens.length ? 0 : attributes[ATTRIBUTES * (i + offset) + attribute];
  const features = tokens[i].length > 1 ? spellingFeatures(tokens[i]) : [];
  for (let number = 0; number < TEMPLATES.length; number++) {
    const template = TEMPLATES[number];
    let feature = number;
    for (let k = 0; k < template.length; k += 2) feature = mix(feature, at(template[k], template[k + 1]));
    features.push(feature);
  }
  for (let offset = 3; offset <= REACH; offset++)
    features.push(mix(-1, at(offset, WORD)), mix(-2, at(-offset, CLASS)));
  return features;
}
