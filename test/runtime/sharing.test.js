import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir, totalmem } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { freeMemory, usableCores } from '#dist/machine';
import { parseInPieces } from '#dist/server/request-body';
import { largeAnswers, stringifyResult } from '#dist/server/stringify';

// These tests put the clock forward, so they have a schedule of their own.
const { pacer, turn } = await import(`${import.meta.resolve('#dist/pacer')}?own`);

afterEach(() => jest.restoreAllMocks());

describe('the event loop', () => {
  /** Stops the clock, and returns a way to do so many milliseconds of work. */
  function simulatedWork() {
    let now = performance.now();
    jest.spyOn(performance, 'now').mockImplementation(() => now);
    return (milliseconds) => (now += milliseconds);
  }

  test('runs after a few steps, however many loops are under way, and a newcomer goes first', async () => {
    const work = simulatedWork();
    const { signal } = new AbortController();
    let steps = 0;
    const loops = Array.from({ length: 200 }, async () => {
      await turn(signal);
      const pace = pacer(signal);
      for (let i = 0; i < 20; i++, steps++, await pace()) work(1);
    });
    for (let visit = 0; visit < 20; visit++) {
      const before = steps;
      await new Promise(setImmediate);
      await turn({});
      expect(steps - before).toBeLessThan(25);
    }
    await Promise.all(loops);
    expect(steps).toBe(4000);
  });

  test("an owner's work is finished in order, and what asked to be last is last", async () => {
    const owner = {};
    const done = [];
    const parent = async (name) => {
      await turn(owner);
      await turn(owner);
      done.push(name);
    };
    await Promise.all([turn(owner, { last: true }).then(() => done.push('batch')), parent('a'), parent('b')]);
    expect(done).toEqual(['a', 'b', 'batch']);
  });
});

test('an answer is written as JSON.stringify writes it', async () => {
  const bare = (record) => Object.assign(Object.create(null), record);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.date(), fc.constant(undefined)),
      fc.array(tie('value')),
      fc.dictionary(fc.string(), tie('value')).map(bare),
    ),
  }));
  const property = fc.asyncProperty(value, async (field) => {
    const result = { errors: [{ message: 'no' }], data: bare({ field }) };
    largeAnswers.add(result.data);
    expect(await stringifyResult(result)).toBe(`${JSON.stringify(result)}\n`);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

describe('a request body', () => {
  const outcome = async (parse) => {
    try {
      return JSON.stringify(await parse());
    } catch (error) {
      return error.name;
    }
  };
  const text = fc.string({ unit: fc.constantFrom(...'a"\\,:[]{} 中') });
  const json = fc
    .tuple(fc.jsonValue({ stringUnit: text, depthSize: 'max', maxDepth: 3 }), fc.nat(1))
    .map(([value, indent]) => JSON.stringify({ ['__proto__']: value, list: [value, []] }, null, indent));
  const damaged = fc
    .tuple(json, fc.nat(), fc.nat(2), fc.constantFrom('', ...',:"[]{}1'))
    .map(([whole, place, cut, added]) => {
      const at = place % whole.length;
      return whole.slice(0, at) + added + whole.slice(at + cut);
    });

  test('is read or refused in pieces as JSON.parse does it at once', async () => {
    const property = fc.asyncProperty(fc.oneof(json, damaged), fc.nat(40), async (body, piece) => {
      const expected = await outcome(() => JSON.parse(body));
      expect(await outcome(() => parseInPieces(body, undefined, piece))).toBe(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test.each([
    [`[${'{},'.repeat(1_100_000)}{}]`, /5000000 values/],
    ['['.repeat(100_000) + ']'.repeat(100_000), /100 levels/],
  ])('past a limit is refused unbuilt (%#)', async (body, limit) => {
    await expect(parseInPieces(body)).rejects.toThrow(limit);
  });
});

describe('in a container', () => {
  function withGroup(files, read) {
    const folder = mkdtempSync(join(tmpdir(), 'latentql-cgroup-'));
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    const value = read(folder);
    rmSync(folder, { recursive: true });
    return value;
  }

  test.each([
    [{ 'cpu.max': '50000 100000\n' }, 1],
    [{ 'cpu.max': 'max 100000\n' }, availableParallelism()],
    [{ 'cpu/cpu.cfs_quota_us': '100000\n', 'cpu/cpu.cfs_period_us': '100000\n' }, 1],
    [{ 'cpu/cpu.cfs_quota_us': '-1\n', 'cpu/cpu.cfs_period_us': '100000\n' }, availableParallelism()],
    [{}, availableParallelism()],
  ])('the cores follow the quota %j', (files, cores) => {
    expect(withGroup(files, usableCores)).toBe(cores);
  });

  (process.platform === 'linux' ? test : test.skip).each([
    { 'memory.stat': 'anon 30000000\nfile 69000000\nshmem 1000000\nanon_thp 20000000\n' },
    { 'memory/memory.stat': 'rss 5\ntotal_cache 69000000\ntotal_rss 30000000\ntotal_shmem 1000000\n' },
  ])('cached files count as free memory', (files) => {
    jest.spyOn(process, 'constrainedMemory').mockReturnValue(Math.min(1e8, totalmem()));
    jest.spyOn(process.memoryUsage, 'rss').mockReturnValue(2e7);
    expect(withGroup(files, freeMemory)).toBe(69e6);
  });
});
