import { Abandoned } from '#dist/runtime/byte-cache';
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

test('a load that its asker abandons is done again for the others, and any other failure is shared', async () => {
  const cache = new ByteCache(1e6);
  const outcomes = async (error) => {
    const askers = [
      cache.get(error.message, () => Promise.reject(error)),
      cache.get(error.message, kilobyte),
    ];
    return (await Promise.allSettled(askers)).map(({ status }) => status);
  };
  expect(await outcomes(new Abandoned('UNAVAILABLE', 'gone'))).toEqual(['rejected', 'fulfilled']);
  expect(await outcomes(new Error('damaged'))).toEqual(['rejected', 'rejected']);
});

test('thousands of small values push nothing out while there is room', async () => {
  const cache = new ByteCache(1e7);
  const model = await cache.get('model', kilobyte);
  for (let i = 0; i < 3000; i++) await cache.get(`filter ${i}`, async () => [i]);
  expect(await cache.get('model', kilobyte)).toBe(model);
});
