import { hash } from './maxent.js';

/** "McDonald's" gives "XxXx'x", and 1998年 "0c". */
export const shapeOf = (token: string) =>
  token
    .replace(/\p{Ll}+/gu, 'x')
    .replace(/\p{Lu}+/gu, 'X')
    .replace(/[\p{N}〇一二三四五六七八九十百千万亿]+/gu, '0')
    .replace(/\p{Lo}+/gu, 'c');

/** What the spelling of a word says about its class: its shape, length, ends and Chinese characters. */
export function spellingFeatures(token: string): number[] {
  const lower = token.toLowerCase();
  const shape = shapeOf(token);
  const features = [hash(100), hash(101, shape), hash(102, shape[0] + Math.min(token.length, 8))];
  for (let size = 1; size <= Math.min(5, lower.length); size++) {
    features.push(hash(103, lower.slice(-size)));
    if (size <= 3) features.push(hash(104, lower.slice(0, size)), hash(105, shape[0] + lower.slice(-size)));
  }
  for (const character of token.match(/\p{sc=Han}/gu) ?? []) features.push(hash(106, character));
  return features;
}
