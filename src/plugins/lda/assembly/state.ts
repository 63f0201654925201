// What both samplers read. A token's topic k is drawn with probability
//   (n_dk + α_k) · (n_wk + β) / (n_k + Vβ),
// where the counts leave the token itself out.
import { Floats, Ints, Shorts } from '../../../math/assembly/arrays';

/** `document` and `term` are where the token's two rows start in their count tables. */
@unmanaged
export class Token {
  document!: i32;
  term!: i32;
  topic!: i32;
}

/**
 * Topic counts, a row for each document or term. A dense row is `width` counts. A sparse row is a list in no
 * order, as `topics` and `counts` side by side, with zero counts past its end and its length just before its start.
 */
@unmanaged
export class CountTable {
  starts!: Ints;
  counts!: Floats;
  topics!: Shorts;
}

export let thread: i32;
export let topics: i32;
/** `topics`, rounded up to whole vectors. */
export let width: i32;
export let tokens = changetype<Ints>(0);
export let documents = changetype<CountTable>(0);
export let terms = changetype<CountTable>(0);
/** n_k as the round began. */
export let totals = changetype<Ints>(0);
/** α, padded with zeros. */
export let alpha = changetype<Floats>(0);
export let beta: f32;
/** Vβ */
export let betaSum: f32;
export let scratch = changetype<Floats>(0);
export let scratchStride: i32;

export function tokenAt(index: i32): Token {
  return changetype<Token>(tokens.address(3 * index));
}

export function after(token: Token): Token {
  return changetype<Token>(changetype<usize>(token) + offsetof<Token>());
}

/** This thread's scratch row of that number. */
export function scratchRow(row: i32): Floats {
  return scratch.from(thread * scratchStride + row * width);
}

/** The next state of Knuth's 64-bit linear congruential generator. */
export function advance(random: u64): u64 {
  return random * 6364136223846793005 + 1442695040888963407;
}

/** A number in [0, 1) from the generator's best bits. */
export function uniform(random: u64): f32 {
  return <f32>(<i32>(random >> 40)) * <f32>(1.0 / 16777216);
}

/** A generator state for one tile of one sweep, through SplitMix64's finaliser. */
export function seedTile(sweepSeed: u32, tile: i32): u64 {
  let bits = ((<u64>sweepSeed) << 32) | (<u64>tile);
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}
