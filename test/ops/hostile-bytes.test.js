import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { fit, LatentError, TopicModel } from 'latentql';
import { decodeArtifact, encodeArtifact } from '#dist/artifact';
import { decodeCursor, encodeCursor } from '#dist/storage/paging';
import { nineTitles, pretokenized } from '../support/corpora.js';

const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns: 300 });

/** The result of `work`, or the code of its error. Any other error fails the test. */
async function outcomeOf(work) {
  try {
    return await work();
  } catch (error) {
    if (error instanceof LatentError) return error.code;
    throw error;
  }
}

describe('a cursor', () => {
  test('gives back what it was made of', () =>
    holds(fc.nat(), fc.string({ unit: 'grapheme' }), async (key, value) => {
      expect(decodeCursor(encodeCursor('TITLE', key, value), 'TITLE')).toEqual({ key, value });
    }));

  test('of any other making gives a place or BAD_INPUT', () => {
    const parts = fc.oneof(
      fc.jsonValue(),
      fc.tuple(fc.constant('KEY'), fc.oneof(fc.double(), fc.integer(), fc.jsonValue()), fc.jsonValue()),
    );
    const cursors = fc.oneof(
      fc.string({ unit: 'binary' }),
      parts.map((value) => Buffer.from(JSON.stringify(value)).toString('base64url')),
    );
    return holds(cursors, async (cursor) => {
      const outcome = await outcomeOf(() => decodeCursor(cursor, 'KEY'));
      if (outcome !== 'BAD_INPUT')
        expect([outcome.key >>> 0, typeof outcome.value]).toEqual([outcome.key, 'string']);
    });
  });
});

describe('an artifact', () => {
  let file;
  beforeAll(async () => {
    const model = await fit(nineTitles, {
      algorithm: { plsa: { topics: 2 } },
      pipeline: pretokenized,
      stopping: { maxIterations: 2 },
    });
    file = Buffer.concat(encodeArtifact(model.data));
  });

  const altered = (changes) => {
    const bytes = Buffer.from(file);
    for (const [place, flip] of new Map(changes.map(([at, flip]) => [at % file.length, flip])))
      bytes[place] ^= flip;
    return bytes;
  };
  const changes = fc.array(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 255 })), {
    minLength: 1,
    maxLength: 3,
  });

  test('that is cut short or altered is refused', () =>
    holds(changes, fc.nat(), async (changes, length) => {
      for (const bytes of [altered(changes), file.subarray(0, length % file.length)])
        expect(await outcomeOf(() => decodeArtifact(bytes))).toMatch(
          /^(DAMAGED_ARTIFACT|UNSUPPORTED_VERSION)$/,
        );
    }));

  test('that is altered under a matching checksum gives a model or a coded error', () =>
    holds(changes, async (changes) => {
      const bytes = altered(changes);
      bytes.writeUInt32LE(crc32(bytes.subarray(16)), 12);
      expect(await outcomeOf(() => TopicModel.load(bytes))).toBeDefined();
    }));

  test('that holds something else is no model', () =>
    holds(fc.jsonValue(), async (data) => {
      expect(await outcomeOf(() => TopicModel.load(Buffer.concat(encodeArtifact(data))))).toMatch(
        /^[A-Z_]+$/,
      );
    }));
});
