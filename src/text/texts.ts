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
