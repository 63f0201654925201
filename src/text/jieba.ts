import { createRequire } from 'node:module';
import type { Jieba } from '@node-rs/jieba';

const require = createRequire(import.meta.url);
let loaded: Jieba | undefined;

/** The segmenter with its default dictionary, which is read only once Chinese text turns up. */
export function jieba(): Jieba {
  if (loaded) return loaded;
  const { Jieba } = require('@node-rs/jieba') as typeof import('@node-rs/jieba');
  const { dict } = require('@node-rs/jieba/dict') as { dict: Uint8Array };
  return (loaded = Jieba.withDict(dict));
}
