import { ByteCache } from '#dist/runtime/byte-cache';

const kilobyte = async () => new Uint8Array(1000);

test('the cache stays within its bytes, and keeps what was used last', async () => {
  const cache = new ByteCache(2500);
  const first = await cache.get('a', kilobyte);
  for (const key of ['b', 'a', 'c']) await cache.get(key, kilobyte);
  expect(cache.bytes).toBeLessThanOrEqual(2500);
  expect(await cache.get('a', kilobyte)).toBe(first);
});

test('a corpus that keeps changing leaves only its latest revision in the cache', async () => {
  const cache = new ByteCache(1e6);
  for (let revision = 0; revision < 20; revision++)
    await cache.atRevision('corpus counts', revision, kilobyte);
  expect(cache.bytes).toBeLessThan(2000);
});

test('a value larger than the cache stays beside a small one, and is closed when it leaves', async () => {
  const [cache, closed] = [new ByteCache(2500), []];
  const huge = { close: () => closed.push('index') };
  await cache.get(
    'job index',
    async () => huge,
    () => 1e9,
  );
  await cache.get('job model', kilobyte);
  expect([await cache.get('job index', kilobyte), closed]).toEqual([huge, []]);
  cache.forget('job');
  expect(closed).toEqual(['index']);
});
