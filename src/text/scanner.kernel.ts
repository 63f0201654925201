// Finds the runs of a text that may hold tokens, 16 characters at a time and with no branch on their lengths.
// Most runs are one short word of ASCII, and are packed into the keys of a StringTable. The others, with
// anything beyond ASCII or with signs as in C++, 3.14 and R&D, are left to the scanner's pattern.
import { Ints, Numbers, Shorts } from '../math/assembly/arrays';

const PACKED_LENGTH = 12;
const APOSTROPHE: u8 = 0x27;
const FULL_STOP: u8 = 0x2e;

/** The text, followed by 96 units of room. */
export let units!: Shorts;
/** The text as bytes, after two of zero. 0x80 and above stand for any unit beyond ASCII. */
export let bytes!: Numbers<u8>;
/** The number of runs, and then the start and the end of each. */
export let edges!: Ints;
/** Four integers for each run. The first three are its key, and the first is 0 if it is left to the pattern. */
export let keys!: Ints;

function is(block: v128, unit: u8): v128 {
  return i8x16.eq(block, i8x16.splat(unit));
}

function within(block: v128, first: u8, count: u8): v128 {
  return i8x16.lt_u(i8x16.sub(block, i8x16.splat(first)), i8x16.splat(count));
}

function lowered(block: v128): v128 {
  return v128.or(block, i8x16.splat(0x20));
}

function digits(block: v128): v128 {
  return within(block, 0x30, 10);
}

function asciiLetters(block: v128): v128 {
  return v128.or(within(lowered(block), 0x61, 26), digits(block));
}

/** The top bit of each lane says whether it is a letter, a digit or beyond ASCII. */
function letters(block: v128): v128 {
  return v128.or(asciiLetters(block), block);
}

/** The signs within R&D, GPT-4, X-ray and U.S., if a letter stands before them. */
function nameSigns(at: i32): v128 {
  const block = bytes.vector(at);
  const after = bytes.vector(at + 1);
  const hyphen = is(block, 0x2d);
  const initial = v128.andnot(is(block, FULL_STOP), asciiLetters(bytes.vector(at + 2)));
  const afterLoneLetter = v128.andnot(v128.or(hyphen, initial), asciiLetters(bytes.vector(at - 2)));
  const beforeLetter = v128.and(v128.or(is(block, 0x26), afterLoneLetter), asciiLetters(after));
  const beforeNumber = v128.andnot(v128.and(hyphen, digits(after)), digits(bytes.vector(at - 1)));
  return v128.or(beforeLetter, beforeNumber);
}

/** Letters, and the signs that may join them. */
function wordCharacters(at: i32): v128 {
  const block = bytes.vector(at);
  const after = bytes.vector(at + 1);
  // The signs that join lie from # to the full stop, and only # does so before a space. Most blocks have none.
  const unspaced = v128.or(i8x16.gt_u(after, i8x16.splat(0x20)), is(block, 0x23));
  if (!v128.any_true(v128.and(within(block, 0x23, 12), unspaced))) return letters(block);
  const before = bytes.vector(at - 1);
  const elision = v128.and(is(block, APOSTROPHE), letters(after));
  const language = v128.or(is(block, 0x23), v128.and(is(block, 0x2b), v128.or(is(after, 0x2b), after)));
  const number = v128.and(v128.or(is(block, 0x2c), is(block, FULL_STOP)), v128.or(digits(after), after));
  const dotNet = v128.and(is(block, FULL_STOP), is(lowered(after), 0x6e));
  const joining = v128.and(
    letters(before),
    v128.or(v128.or(elision, language), v128.or(number, nameSigns(at))),
  );
  return v128.or(letters(block), v128.or(joining, dotNet));
}

function visibleCharacters(at: i32): v128 {
  return v128.not(v128.or(within(bytes.vector(at), 0x09, 5), is(bytes.vector(at), 0x20)));
}

function narrow(length: i32): void {
  const most = i16x8.splat(0xff);
  for (let i = 0; i < 96; i += 8) units.setVector(length + i, i16x8.splat(0x20));
  for (let at = 0; at < length + 80; at += 16) {
    const block = i8x16.narrow_i16x8_u(
      i16x8.min_u(units.vector(at), most),
      i16x8.min_u(units.vector(at + 8), most),
    );
    bytes.setVector(at, block);
  }
}

function findEdges(length: i32, wordsOnly: bool): void {
  const out = edges;
  let size = 1;
  let carry: u64 = 0;
  for (let at = 0; at <= length; at += 64) {
    let inRun: u64 = 0;
    for (let i = 0; i < 64; i += 16)
      inRun |= (<u64>i8x16.bitmask(wordsOnly ? wordCharacters(at + i) : visibleCharacters(at + i))) << i;
    for (let changes = inRun ^ ((inRun << 1) | carry); changes != 0; changes &= changes - 1)
      out[size++] = at + <i32>ctz(changes);
    carry = inRun >> 63;
  }
  out[0] = size >> 1;
}

function packRuns(text: Numbers<u8>, bounds: Ints, out: Ints, wordsOnly: bool, foldCase: bool): void {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  // As signed bytes, what is beyond ASCII lies below these. A NUL could not be told from a key's padding.
  const highestUnpacked = i8x16.splat(wordsOnly ? FULL_STOP : 0);
  const apostrophes = i8x16.splat(APOSTROPHE);
  for (let run = 0, runs = bounds[0]; run < runs; run++) {
    const start = bounds[2 * run + 1];
    const length = bounds[2 * run + 2] - start;
    const inside = i8x16.lt_u(lanes, i8x16.splat(<i8>length));
    const written = v128.and(text.vector(start), inside);
    const capitals = within(written, 0x41, 26);
    // A run that starts with two or three capitals may be an acronym, and keeps its case.
    const folds = i32(foldCase) & i32((i8x16.bitmask(capitals) & 0b1011) != 0b0011);
    const key = v128.or(written, v128.and(capitals, i8x16.splat(<i8>(folds << 5))));
    const signs = v128.andnot(i8x16.le_s(key, highestUnpacked), i8x16.eq(key, apostrophes));
    out.setVector(4 * run, key);
    if (i8x16.bitmask(v128.and(signs, inside)) | i32(length > PACKED_LENGTH)) out[4 * run] = 0;
  }
}

export function findRuns(_task: i32, length: i32, wordsOnly: bool, foldCase: bool): void {
  narrow(length);
  findEdges(length, wordsOnly);
  packRuns(bytes, edges, keys, wordsOnly, foldCase);
}
