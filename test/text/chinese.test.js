import fc from 'fast-check';
import { learnFrom, termsOf } from '../support/pipeline.js';

const cut = (text, pipeline) => termsOf(text, { removeStopWords: false, ...pipeline }).join(' ');

test.each([
  ['JIEBA', '研究生命的起源', '研究 生命 的 起源'],
  ['FORWARD_MATCHING', '研究生命的起源', '研究生 命 的 起源'],
  ['REVERSE_MATCHING', '研究生命的起源', '研究 生命 的 起源'],
  ['TWO_WAY_MATCHING', '研究生命的起源', '研究 生命 的 起源'],
  ['BIGRAMS', '一二三四，五', '一二 二三 三四 五'],
])('%s cuts %s', (segmenter, text, words) => expect(cut(text, { segmenter })).toBe(words));

test('two-way matching takes the forward cut where that has fewer words', () => {
  const dictionary = ['甲丙戊庚', '庚壬', '丙戊'];
  expect(cut('甲丙戊庚壬', { segmenter: 'REVERSE_MATCHING', dictionary })).toBe('甲 丙戊 庚壬');
  expect(cut('甲丙戊庚壬', { segmenter: 'TWO_WAY_MATCHING', dictionary })).toBe('甲丙戊庚 壬');
});

test.each(['JIEBA', 'FORWARD_MATCHING', 'REVERSE_MATCHING', 'TWO_WAY_MATCHING'])(
  '%s loses no character',
  (segmenter) => {
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...'研究生命起源中国人𠮷')), (characters) => {
        const words = cut(characters.join(''), { segmenter });
        expect(words.replaceAll(' ', '')).toBe(characters.join(''));
        expect(words.isWellFormed()).toBe(true);
      }),
      { seed: 1, numRuns: 50 },
    );
  },
);

test('a dictionary word stays whole, but is not torn from other words', () => {
  expect(cut('云原生技术')).not.toContain('云原生');
  expect(cut('云原生技术，扩大疆域，买大疆', { dictionary: ['雲原生', '大疆'] })).toBe(
    '云原生 技术 扩大 疆域 买 大疆',
  );
  expect(cut('产品和服务', { dictionary: ['和服'] })).toBe('产品 和 服务');
});

describe('new words', () => {
  const [before, after] = [
    '喜欢 购买 介绍 讨论 研究 推荐'.split(' '),
    '方案 市场 公司 历史 价格 故事'.split(' '),
  ];
  const texts = before.flatMap((verb, i) => [
    `${verb}区块链${after[i]}`,
    // Just as frequent and cohesive, but always before the same word.
    `${verb}氪氙电池`,
    ...after.map((noun) => `${verb}的${noun}`),
  ]);

  test('are cohesive strings that occur in many surroundings', async () => {
    const { vectorizer } = await learnFrom(texts, { newWords: {} });
    expect(vectorizer.pipeline.analysis.learned.words).toEqual(['区块链', '氪氙电池']);
    expect(vectorizer.termsOf('学习区块链')).toEqual(['学习', '区块链']);
  });

  test('need the entropy asked for: six different neighbours have ln 6 = 1.792', async () => {
    const found = async (minEntropy) =>
      (await learnFrom(texts, { newWords: { minEntropy } })).vectorizer.pipeline.analysis.learned.words;
    expect(await found(1.79)).toContain('区块链');
    expect(await found(1.8)).toEqual([]);
  });
});
