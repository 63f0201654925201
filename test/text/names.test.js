import fc from 'fast-check';
import { Analyzer } from '#dist/text/analyzer';
import { keywordAnalysis } from '#dist/text/keyword-analysis';
import { resolvePipeline } from '#dist/text/pipeline';
import { tokenPattern } from '#dist/text/token-pattern';
import { termsOf, tokensOf } from '../support/pipeline.js';

const unstemmed = (text) => termsOf(text, { stemmer: 'NONE' }).join(' ');

test.each([
  ["The WHO's advice on IT staff", 'WHO advice IT staff'],
  ['U.S. steel, US steel, u.s. steel and us', 'US steel US steel US steel'],
  ['US FDA and WHO COVID-19 rules', 'US fda WHO covid-19 rules'],
  ['the CAN bus, i.e. a LOT of wires at 5 a.m.', 'CAN bus wires'],
  ['LOVE IT. WHO CARES? THIS IS US. Buy it NOW, it is NOT bad. BUY IT!', 'love cares buy bad buy'],
  ["R&D at AT&T's S&P desk", 'r&d at&t s&p desk'],
  ['GPT-4o and CVE-2024-24576 in the mid-1990s', 'gpt-4o cve-2024-24576 mid 1990s'],
  ['买了T恤和U盘，A股市场，卡拉OK，用C写x轴', '买 t恤 u盘 a股 市场 卡拉ok 写 x轴'],
])('names: %s', (text, terms) => expect(unstemmed(text)).toBe(terms));

test('a name is one term with or without its hyphen', () =>
  expect(termsOf('COVID-19 e-mails X-ray')).toEqual(termsOf('covid19 email xrays')));

test.each([
  ['tax-\npayers and eco\xAD\r\n  nomy', 'taxpayers economy'],
  ['self-\ncontrol, rule-\nbased, north-\nEast', 'self control rule based north east'],
  ['环境保\n护\n苹果\n香蕉', '环境保护 苹果 香蕉'],
  ['isn´t, won`t, canʼt, they‘ve, wasnt, Im `code`', 'code'],
  ['⻝品 ⻢路 ⼯业', '食品 马路 工业'],
  ['salt &amp;amp;amp; pepper&amp;#8203;mill_x000A_oil', 'salt pepper mill oil'],
  ['tea\\nmilk caf\\u00e9', 'tea milk café'],
  ['C:\\notes\\tables', 'notes tables'],
  ['evidence²³ of km²', 'evidence km2'],
  ['RT @ann_lee: rain <@U01ABCDE2> u/someone #storm @小王：下雨', 'rain storm 下雨'],
])('repairs and handles: %j', (text, terms) => expect(unstemmed(text)).toBe(terms));

test('a mended word keeps its place in the text as written', () =>
  expect(tokensOf('&amp;amp; tax-\npayer\\nbill').map(({ text }) => text)).toEqual(['tax-\npayer', 'bill']));

test("the user's lists reach acronyms and Japanese", () => {
  const thesaurus = [{ term: 'America', synonyms: ['U.S.'] }];
  expect(termsOf('U.S. and IT', { thesaurus, stopWords: ['IT'] })).toEqual(['america']);
  expect(termsOf('これは機械学習です', { dictionary: ['機械学習'] })).toEqual(['機械学習']);
});

test('keywords hold what topics drop, and the parts of codes', () => {
  const analyzer = new Analyzer(keywordAnalysis(resolvePipeline({ preset: 'BLOG_PHRASES' }).analysis));
  const terms = analyzer.tokens('@ann on CVE-2024-24576 in v1.75.0 of R').flatMap(({ term }) => term ?? []);
  expect(terms).toEqual(['ann', 'cve', '2024', '24576', 'v', '1.75.0', 'r']);
});

test('the kernel finds the tokens that the pattern alone finds', () => {
  const { analysis } = resolvePipeline({ preset: 'PRETOKENIZED', tokenizer: 'WORDS', keepNames: true });
  const pattern = new RegExp(tokenPattern(analysis, false).source, 'gv');
  const piece = fc.constantFrom(..."abUS14é”'&.- ", 'ray', 'GPT');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      expect(new Analyzer(analysis).tokens(text).map((token) => token.text)).toEqual(
        text.match(pattern) ?? [],
      );
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test.each(['A-', 'A.', 'US ', 'a-\n', '&amp;', '\\n', '@a', 'あ', 'กา', '가이', '中\n', 'A股'])(
  'gets through a long row of %j',
  (piece) => expect(termsOf(`${piece.repeat(10_000)}, cats`).at(-1)).toBe('cat'),
);
