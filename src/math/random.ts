/** Uniform numbers in [0, 1). */
export type Random = () => number;

/** A Weyl sequence through MurmurHash3's 32-bit finaliser: the same numbers on every machine. */
export function seededRandom(seed: number): Random {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    let bits = (state = (state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** The numbers below `length`, shuffled. */
export function permutation(length: number, random: Random): Int32Array {
  const order = new Int32Array(length);
  for (let i = 0; i < length; i++) {
    const other = Math.floor(random() * (i + 1));
    order[i] = order[other];
    order[other] = i;
  }
  return order;
}

/** `size` of the numbers below `length`, in order. With one seed, a larger sample holds every smaller one. */
export function sampleOf(length: number, size: number, seed: number): number[] {
  return Array.from(permutation(length, seededRandom(seed)).subarray(0, size).sort());
}
