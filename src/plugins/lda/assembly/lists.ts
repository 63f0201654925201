// The sparse rows of a CountTable, each given as its two arrays.
import { Floats, Shorts } from '../../../math/assembly/arrays';

export function lengthOf(listed: Shorts): i32 {
  return listed[-1];
}

export function setLength(listed: Shorts, length: i32): void {
  listed[-1] = <u16>length;
}

/** Where `topic` stands in a list, or a place at or past its end. */
export function placeOf(listed: Shorts, length: i32, topic: i32): i32 {
  const wanted = i16x8.splat(<i16>topic);
  for (let i = 0; i < length; i += 16) {
    const matches = i8x16.narrow_i16x8_s(
      i16x8.eq(listed.vector(i), wanted),
      i16x8.eq(listed.vector(i + 8), wanted),
    );
    const found = i8x16.bitmask(matches);
    if (found) return i + ctz(found);
  }
  return length;
}

export function increment(listed: Shorts, counts: Floats, topic: i32): void {
  const length = lengthOf(listed);
  const place = min(placeOf(listed, length, topic), length);
  listed[place] = <u16>topic;
  counts.add(place, 1);
  setLength(listed, length + <i32>(place == length));
}

/** An entry that reaches zero gives its place to the last one. */
export function decrement(listed: Shorts, counts: Floats, place: i32): void {
  const count = counts[place] - 1;
  const emptied = <i32>(count == 0);
  const last = lengthOf(listed) - emptied;
  const source = select(last, place, emptied);
  counts[place] = count;
  counts[place] = counts[source];
  listed[place] = listed[source];
  counts[source] = count;
  setLength(listed, last);
}
