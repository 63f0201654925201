import { createRequire } from 'node:module';
import type { Jieba } from '@node-rs/jieba';

const require = createRequire(import.meta.url);
let loaded: Jieba | undefined;

/** Lines of a word, its frequency and its part of speech, separated by spaces. */
const dictionary = () => (require('@node-rs/jieba/dict') as { dict: Buffer }).dict;

/** The segmenter with its default dictionary, which is read only once Chinese text turns up. */
export function jieba(): Jieba {
  if (loaded) return loaded;
  const { Jieba } = require('@node-rs/jieba') as typeof import('@node-rs/jieba');
  return (loaded = Jieba.withDict(dictionary()));
}

export const jiebaWords = (): string[] => dictionary().toString().match(/^\S+/gm)!;
