import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { Worker } from 'node:worker_threads';
import { countCorpus } from '#dist/model/counting';
import { Analyzer } from '#dist/text/analyzer';
import { settleLanguages } from '#dist/text/languages/usage';
import { resolvePipeline } from '#dist/text/pipeline';
import { commonestWords, mergeTallies } from '#dist/text/tally';
import { TermCounter } from '#dist/text/term-counter';

const WORDS =
  'run Run runs running RUNNING the cat cats café Café C++ 3.14 , 机器学习 學習 <b> a@b.com'.split(' ');

const plain = ({ matrix: { offsets, indices, values, ...shape }, terms, words }) => ({
  ...shape,
  entries: [offsets, indices, values].map((array) => array.join()),
  terms,
  words,
});

test.each(['WORDS', 'CHARACTER_NGRAMS', 'WORD_NGRAMS', 'STOP_WORD_PHRASES'])(
  'however texts are dealt to counters, their merged %s are those of one counter',
  (features) => {
    const { analysis } = resolvePipeline({ features });
    const tallyOf = (dealt) => {
      const counter = new TermCounter(new Analyzer(analysis));
      for (const { words } of dealt) counter.add(words.join(' '));
      return counter.tally();
    };
    const shown = (tally) => plain({ ...tally, words: commonestWords(tally) });
    const text = fc.record({ owner: fc.nat(2), words: fc.array(fc.constantFrom(...WORDS)) });
    const property = fc.property(fc.array(text), (dealt) => {
      const parts = [0, 1, 2].map((part) => tallyOf(dealt.filter(({ owner }) => owner === part)));
      const owners = dealt.map(({ owner }) => owner);
      expect(shown(mergeTallies(parts, owners))).toEqual(shown(tallyOf(dealt)));
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  },
);

test.each([{}, { nounPhrases: true }])(
  'a long count is shared with a helper, to the same result: %j',
  async (input) => {
    const analysis = await settleLanguages(['The cat runs.'], resolvePipeline(input).analysis);
    const sent = jest.spyOn(Worker.prototype, 'postMessage');
    const texts = [];
    // Pages go on arriving until the helper has been given some of them.
    async function* slowly() {
      while (sent.mock.calls.length < 2) {
        const n = texts.length;
        texts.push(`The ${WORDS[n % WORDS.length]} of word${n % 7} is ${WORDS[n % 5]}.`.padEnd(30_000));
        yield texts.slice(-1);
        await setTimeout(30);
      }
    }
    const shared = await countCorpus(slowly(), analysis, { threads: 2 }).finally(() => sent.mockRestore());
    expect(plain(shared)).toEqual(plain(await countCorpus(texts, analysis, { threads: 1 })));
  },
);
