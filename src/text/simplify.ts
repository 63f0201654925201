import { createRequire } from 'node:module';

type Convert = (text: string) => string;

const require = createRequire(import.meta.url);
let converter: Convert | undefined;

function convert(text: string): string {
  converter ??= (require('opencc-js/t2cn') as { Converter(locales: object): Convert }).Converter({
    from: 't',
    to: 'cn',
  });
  // NFKC turns the look-alike radicals that come out of PDF files into ordinary characters.
  return converter(text.normalize('NFKC'));
}

/** No Chinese or Japanese character has a lower code. */
export const FIRST_HAN = 0x2e80;
const UNSEEN = 0;
const STAYS = 1;
const CHANGES = 2;
const fates = new Uint8Array(0x10000);

function changes(text: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit < FIRST_HAN) continue;
    if (fates[unit] === UNSEEN)
      fates[unit] = /\p{sc=Han}/u.test(text[i]) && convert(text[i]) !== text[i] ? CHANGES : STAYS;
    if (fates[unit] === CHANGES) return true;
  }
  return false;
}

/** Folds traditional Chinese to simplified. Every character keeps its place, so spans apply to both texts. */
export function simplify(text: string): string {
  // V8 answers this without reading a Latin-1 text.
  if (!/[\u2e80-\uffff]/.test(text) || !changes(text)) return text;
  return text.replace(/\p{sc=Han}{1,4096}/gu, (run) => {
    const folded = convert(run);
    if (folded.length === run.length) return folded;
    // A few rare characters simplify to ones of another UTF-16 length, and stay as they are.
    return run.replace(/./gu, (one) => (convert(one).length === one.length ? convert(one) : one));
  });
}
