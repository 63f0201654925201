import { crc32 } from 'node:zlib';
import { Analyzer } from '#dist/text/analyzer';
import { countTerms } from '#dist/text/counter';
import { functionWords, listedLanguages } from '#dist/text/languages/function-words';
import { pipelineAsInput, resolvePipeline } from '#dist/text/pipeline';
import { thinned } from '#dist/text/texts';
import { seededRandom } from '#dist/math/random';
import { learnFrom, termsOf } from '../support/pipeline.js';

const count = (texts, pipeline) => countTerms(texts, resolvePipeline(pipeline).analysis);
const read = (analysis, text) => new Analyzer(analysis).tokens(text).flatMap(({ term }) => term ?? []);

const english = [
  'The war ended and the soldiers went home.',
  'Many trees die when the summers are dry.',
  'This hat is made from the wool of our sheep.',
];
const german = [
  'Die Regierung war mit den neuen Häusern nicht zufrieden.',
  'Der Minister hat gesagt, dass die Reise zu teuer sei.',
];

test.each([
  ['de', 'Die Regierung sagte, dass die Reise der Kinder nicht teuer sei.', 'regierung reise kinder teuer'],
  ['fr', "L'économie de l’Europe et le prix de l'or qu'il a vendu", 'économie europe prix or vendu'],
  [
    'es',
    'Los niños del país no tienen empleo porque el gobierno es lento.',
    'niños país empleo gobierno lento',
  ],
  [
    'pt',
    'As crianças não têm trabalho porque o governo mudou o sistema.',
    'crianças trabalho governo mudou sistema',
  ],
  [
    'it',
    "L'economia dell'Italia è cresciuta dopo un'estate molto calda.",
    'economia italia cresciuta estate calda',
  ],
  [
    'nl',
    'De kinderen worden door de regering niet naar school gebracht.',
    'kinderen regering school gebracht',
  ],
  ['ru', 'Правительство, которое ещё не купило книги, говорит о них.', 'правительство купило книги говорит'],
  ['ar', 'وقالت الحكومة إن المدارس والكتب في المَدينة', 'الحكومة المدارس الكتب المدينة'],
  ['ja', '東京の図書館で新しい本を探す学生', '東京 図書館 新しい 本 探す 学生'],
  ['th', 'รัฐบาลประกาศนโยบายและประชาชน', 'รัฐบาล ประกาศ นโยบาย ประชาชน'],
  ['ko', '학생들이 학교에서 책을 그리고 물 차 집 밥 마을', '학생 학교 책 물 차 집 밥 마을'],
])('%s is detected, and its content words remain', async (language, text, expected) => {
  const { analysis, words } = await count([text]);
  expect(analysis.languages).toEqual([language]);
  expect(words.join(' ')).toBe(expected);
});

test.each([
  ['de', 'Haus Häuser Häusern'],
  ['fr', 'cheval chevaux'],
  ['es', 'niño niños niñas'],
  ['ru', 'книга книги книгами'],
  ['ko', '고양이 고양이가 고양이를 고양이에게'],
  ['en', 'child children'],
  ['en', 'spokeswoman spokeswomen'],
  ['en', 'analysis analyses'],
])('in %s, the forms %s are one term', (language, text) => {
  const terms = termsOf(text, { languages: [language] });
  expect(terms).toEqual(text.split(' ').map(() => terms[0]));
});

test('a word that only looks like an irregular plural stays', () =>
  expect(termsOf('specimen Yemen omen')).toEqual(['specimen', 'yemen', 'omen']));

test.each([
  ['keywords', ['lasagna pesto risotto', 'tempo piano sonata']],
  ['names', ['Jean de la Fontaine wrote the fables', 'Ludwig van der Rohe and the Bauhaus']],
  ['code', ['for (var el in dom) { el.del(); }', 'SELECT id, min(val) FROM tbl']],
  ['one foreign line', [...Array(60).fill(english[0]), german[0]]],
  ['no words', ['', '42']],
])('English with %s is English', async (_, texts) =>
  expect((await count(texts)).analysis.languages).toEqual(['en']),
);

test('Chinese that borrows a kana is still simplified', () =>
  expect(termsOf('我們の電腦學習軟件')).toContain('电脑'));

describe('a corpus of two languages', () => {
  const texts = [...english, ...german];

  test("drops each text's own stop words", async () => {
    const { analysis } = await count(texts);
    expect(analysis.languages).toEqual(['en', 'de']);
    expect(read(analysis, english[0])).toContain('war');
    expect(read(analysis, german[0])).toEqual(['regier', 'haus', 'zufried']);
    expect(read(analysis, `${english[1]} ${german[1]}`)).not.toContain('dass');
  });

  test('reads a lone word as its documents did, in any inflection', async () => {
    const { analysis } = await count(texts);
    const alone = ['Regierungen', 'Haus', 'soldier', 'war', 'die', 'hat'].flatMap((word) =>
      read(analysis, word),
    );
    expect(alone).toEqual(['regier', 'haus', 'soldier', 'war', 'die', 'hat']);
  });

  test('reads a text alike alone and after others', async () => {
    const { analysis } = await count(texts);
    const used = new Analyzer(analysis);
    for (const text of [...texts, 'war', '東京の本', '東京'])
      expect(used.tokens(text)).toEqual(new Analyzer(analysis).tokens(text));
  });

  test('gives the same counts when it comes in pages', async () => {
    async function* pages() {
      yield english;
      yield german;
    }
    expect(await count(pages())).toEqual(await count(texts));
  });

  test.each([{}, { features: 'COLLOCATIONS' }, { preset: 'PRETOKENIZED' }])(
    'gives the same vocabulary when the resolved pipeline of %j is sent back',
    async (input) => {
      const many = Array(12).fill(texts).flat();
      const { vectorizer } = await learnFrom(many, input);
      const resolved = pipelineAsInput(vectorizer.pipeline);
      expect(resolved).toMatchObject({ languages: expect.any(Array), minDocuments: expect.any(Number) });
      const again = (await learnFrom(many, resolved)).vectorizer;
      expect([again.pipeline, again.vocabulary]).toEqual([vectorizer.pipeline, vectorizer.vocabulary]);
    },
  );
});

test('a language with no list gets its stop words from the corpus', async () => {
  const random = seededRandom(1);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const particles = ['ŵa', 'yq', 'zŷr', 'qo', 'xe'];
  const syllable = () => pick([...'bdgkŵlmnprt']) + pick([...'aeiouŷ']);
  const nouns = Array.from({ length: 600 }, () => syllable() + syllable() + syllable() + syllable());
  const texts = Array.from({ length: 100 }, () =>
    Array.from({ length: 20 }, () => `${pick(particles)} ${pick(nouns)}`).join(' '),
  );
  const { analysis, words } = await count(texts);
  expect(Object.values(analysis.usage.stopWords).flat().sort()).toEqual(particles.toSorted());
  expect(words.filter((word) => !nouns.includes(word))).toEqual([]);
});

test('a stored pipeline that lacks the newer options reads as it did, and can be sent back', () => {
  const pipeline = resolvePipeline();
  for (const option of [
    'languages',
    'removeHandles',
    'repairText',
    'keepNames',
    'mergeIrregularPlurals',
    'strictNames',
  ])
    delete pipeline.analysis[option];
  const text = 'The WHO, GPT-4 and R&D @ann dont govern-\nment children 東京の T恤 물';
  const terms = ['gpt', 'ann', 'dont', 'govern', 'ment', 'children', '东京', '恤'];
  expect(read(pipeline.analysis, text)).toEqual(terms);
  expect(termsOf(text, pipelineAsInput(pipeline))).toEqual(terms);
});

// A model names its languages and does not store their lists. A new list must come as a new option.
test('the function words are those that saved models were fitted with', () => {
  const lists = ['en', ...listedLanguages].map((code) => [...functionWords(code)].sort().join(' '));
  expect(crc32(lists.join('\n'))).toBe(1967724429);
});

test('a sample of a corpus too large to hold is even from end to end', async () =>
  expect((await thinned([...'abcdefghijklmnop'], 5)).join('')).toBe('aeim'));

test('a language must be given by its code', () =>
  expect(() => resolvePipeline({ languages: ['German'] })).toThrow(/"German": expected an ISO 639 code/));
