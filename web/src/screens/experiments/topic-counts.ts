const MOST_COUNTS = 100;

/** Reads "5, 10, 20", "5-20" or "10-100 by 10". */
export function readTopicCounts(text: string): number[] {
  const pattern = /(\d+)(?:\s*(?:[-–—~]|\.\.|to)\s*(\d+)(?:\s*by\s*([1-9]\d*))?)?/g;
  const normal = text.normalize('NFKC');
  const isClean = /^[\s,;、]*$/.test(normal.replace(pattern, ''));
  const ranges = [...normal.matchAll(pattern)].map(([, from, to = from, step = 1]) => ({
    from: Number(from),
    step: Number(step),
    length: Math.floor((Number(to) - Number(from)) / Number(step)) + 1,
  }));
  if (!isClean || ranges.length === 0 || ranges.some(({ from, length }) => from < 1 || length < 1))
    throw new Error('Write the numbers of topics as in “5, 10, 20”, “5-20” or “10-100 by 10”.');
  if (ranges.reduce((sum, { length }) => sum + length, 0) > MOST_COUNTS)
    throw new Error(`That is over ${MOST_COUNTS} numbers of topics. Take steps, as in “10-200 by 10”.`);
  return [
    ...new Set(ranges.flatMap(({ from, step, length }) => Array.from({ length }, (_, i) => from + i * step))),
  ];
}
