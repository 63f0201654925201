import { pacer } from '../pacer.js';

/** Texts at hand, or pages of them as they arrive. */
export type Texts = readonly string[] | AsyncIterable<readonly string[]>;

/** Asking the pacer costs as much as reading a short text, so it is asked after this many characters. */
const UNPACED = 20_000;

/** Calls `visit` with each text, and lets other work run in between. */
export async function forEachText(texts: Texts, visit: (text: string) => void, signal?: AbortSignal) {
  const pace = pacer(signal);
  let unpaced = 0;
  for await (const page of Symbol.asyncIterator in texts ? texts : [texts]) {
    for (const text of page) {
      visit(text);
      if ((unpaced += text.length + 1) < UNPACED) continue;
      unpaced = 0;
      await pace();
    }
  }
}

/** About `share` of the texts, at even steps. */
export function evenSample(texts: readonly string[], share: number): readonly string[] {
  return share >= 1 ? texts : texts.filter((_, i) => Math.ceil((i + 1) * share) > Math.ceil(i * share));
}

const sizeOf = (texts: readonly string[]) => texts.reduce((total, text) => total + text.length, 0);

/** An even sample of about so many characters. */
export const sampleOfSize = (texts: readonly string[], characters: number) =>
  evenSample(texts, characters / sizeOf(texts));

/** Reads all the texts, and keeps every one, or every second, fourth and so on, within so many characters. */
export async function thinned(texts: Texts, characters: number, signal?: AbortSignal): Promise<string[]> {
  let kept: string[] = [];
  let size = 0;
  let step = 1;
  let read = 0;
  const visit = (text: string) => {
    if (read++ % step !== 0) return;
    kept.push(text);
    if ((size += text.length) <= characters || kept.length === 1) return;
    kept = kept.filter((_, i) => i % 2 === 0);
    size = sizeOf(kept);
    step *= 2;
  };
  await forEachText(texts, visit, signal);
  return kept;
}

/** Reads ahead by about so many characters. `all` gives every text, those of `head` too. */
export async function readAhead(
  texts: Texts,
  characters: number,
): Promise<{ head: readonly string[]; all: Texts }> {
  if (!(Symbol.asyncIterator in texts)) return { head: texts, all: texts };
  const source = texts[Symbol.asyncIterator]();
  const pages: (readonly string[])[] = [];
  for (let size = 0; size < characters;) {
    const { done, value: page } = await source.next();
    if (done) break;
    pages.push(page);
    size += sizeOf(page);
  }
  async function* all() {
    while (pages.length > 0) yield pages.shift()!;
    yield* { [Symbol.asyncIterator]: () => source };
  }
  return { head: pages.flat(), all: all() };
}
