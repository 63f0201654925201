import fc from 'fast-check';
import { npmi, umass } from '#dist/evaluation/coherence';
import { Cooccurrence } from '#dist/evaluation/cooccurrence';
import { tokenStream } from '#dist/model/token-stream';
import { expectClose } from '../support/plugins.js';

const windowsOf = (documents, size) =>
  documents.flatMap((tokens) =>
    tokens.length <= size
      ? [tokens]
      : Array.from({ length: tokens.length - size + 1 }, (_, from) => tokens.slice(from, from + size)),
  );

test('counts the same pairs as a visit to every window', () => {
  const documents = fc.array(fc.array(fc.constantFrom(...'abcdef'), { maxLength: 25 }), { maxLength: 6 });
  const terms = [...'abcz'];
  const agrees = (texts, window) => {
    const counts = new Cooccurrence(tokenStream(texts), terms, { window });
    const windows = windowsOf(texts, window);
    expect(counts.windows).toBe(windows.length);
    terms.forEach((a, term) => {
      const expected = terms.map(
        (b) => windows.filter((held) => held.includes(a) && held.includes(b)).length,
      );
      expect([...counts.sharedWith(term)]).toEqual(expected);
      expect(counts.occurrences[term]).toBe(expected[term]);
    });
  };
  fc.assert(fc.property(documents, fc.constantFrom(2, 3, 10, Infinity), agrees), { seed: 1, numRuns: 200 });
});

describe('beside gensim 4.4', () => {
  const texts = ['abacxxbxxxxaxxcxxxdxx', 'dfxdxxxxxxxxxfdxxxab', 'cab', '', 'fxxxxxxxxxxxdd', 'xxbc'];
  const stream = tokenStream(texts.map((text) => [...text]));
  const topics = [[...'abc'], [...'dfa']];

  test('UMass is its u_mass', () => expectClose(umass(topics, stream), [-0.2310490602, -0.5013591323], 1e-9));

  test('NPMI is its c_npmi, when windows are counted its way', () =>
    expectClose(
      npmi(topics, stream, { window: 10, gensimWindows: true }),
      [0.3437809776, 0.1628495323],
      1e-9,
    ));

  test('NPMI is its c_npmi, when it is made to recount each window', () =>
    expectClose(npmi(topics, stream), [0.5530523229, -0.0518043675], 1e-9));
});

test('coherence is finite for terms that never occur, or always do', () => {
  const stream = tokenStream([[...'ab'], [...'ba']]);
  expect(npmi([[...'ab'], [...'az'], [...'yz'], ['a']], stream)).toEqual([1, 0, 0, 0]);
  expect(umass([[...'za'], [...'az']], stream).every(Number.isFinite)).toBe(true);
  expect(npmi([[...'ab']], tokenStream([]))).toEqual([0]);
});
