import { fit, TopicModel } from 'latentql';
import { countTerms } from '#dist/text/counter';
import { resolvePipeline } from '#dist/text/pipeline';
import { learnFrom, termsOf, tokensOf } from '../support/pipeline.js';

test('character n-grams are cut from stems, with marks at the ends', () => {
  expect(termsOf('the shells', { features: 'CHARACTER_NGRAMS' })).toEqual([
    '_sh',
    'she',
    'hel',
    'ell',
    'll_',
  ]);
  expect(termsOf('ox', { features: 'CHARACTER_NGRAMS', maxGram: 2 })).toEqual(['_o', 'ox', 'x_']);
  expect(termsOf('ox', { features: 'CHARACTER_NGRAMS', minGram: 6 })).toEqual(['_ox_']);
});

test('word n-grams pass over stop words, but not punctuation', () => {
  const text = 'Kings of big cats. Dogs';
  expect(termsOf(text, { features: 'WORD_NGRAMS' })).toEqual([
    'king',
    'king big',
    'big',
    'big cat',
    'cat',
    'dog',
  ]);
  expect(
    tokensOf(text, { features: 'WORD_NGRAMS', minGram: 3 }).map(({ text, term }) => [text, term]),
  ).toEqual([
    ['Kings of big cats', 'king big cat'],
    ['of', null],
    ['Dogs', null],
  ]);
});

test('BLOG_PHRASES gives the phrases of Porter stems between stop words', () => {
  expect(
    termsOf('ION Piano Apprentice for iPad, the well-known teacher 和机器学习', { preset: 'BLOG_PHRASES' }),
  ).toEqual([...['ion piano apprentic', 'ipad', 'known teacher', '机器学习']]);
});

test('no term is left in the vocabulary that occurs only inside a phrase', async () => {
  const { terms } = await countTerms(['big cats'], resolvePipeline({ preset: 'BLOG_PHRASES' }).analysis);
  expect(terms).toEqual(['big cat']);
});

describe('what is learned from a corpus', () => {
  const others = 'apple brick cloud drum eagle fern'.split(' ');
  const texts = others.flatMap((word, i) => [
    `${word} support vector machines`,
    `${others[(i + 1) % 6]} ${word}, report`,
  ]);
  const learned = async (input, corpus = texts) =>
    (await learnFrom(corpus, input)).vectorizer.pipeline.analysis.learned;

  test('collocations grow to maxPhraseWords', async () => {
    const terms = async (maxPhraseWords) =>
      (await learnFrom(texts, { features: 'COLLOCATIONS', maxPhraseWords })).vectorizer.termsOf(
        'support vector machine',
      );
    expect(await terms(2)).toEqual(['support vector', 'machin']);
    expect(await terms(3)).toEqual(['support vector machin']);
  });

  test('a pair is a collocation by its normalised mutual information', async () => {
    // 10 tokens, 4 a, 3 b, 2 together: ln(2·10 / (4·3)) / ln(10 / 2) = 0.31739.
    const corpus = ['a b', 'a b', 'a', 'a', 'b', 'c', 'c', 'c'];
    const phrases = async (minScore) =>
      (
        await learned(
          { preset: 'PRETOKENIZED', features: 'COLLOCATIONS', collocations: { minCount: 2, minScore } },
          corpus,
        )
      ).phrases;
    expect(await phrases(0.317)).toEqual([['a', 'b']]);
    expect(await phrases(0.318)).toEqual([]);
  });

  test('derived stop words are those in at least the given share of documents', async () => {
    expect((await learned({ stopWordShare: 0.5 })).stopTerms).toEqual([
      'support',
      'vector',
      'machin',
      'report',
    ]);
    expect((await learned({ stopWordShare: 0.51 })).stopTerms).toEqual([]);
  });

  test('is frozen into the model, even from pages that can be read only once', async () => {
    async function* pages() {
      yield texts.slice(0, 5);
      yield texts.slice(5);
    }
    const input = { algorithm: { lsa: { topics: 2 } }, pipeline: { features: 'COLLOCATIONS' } };
    const model = TopicModel.load((await fit(pages(), input)).save());
    expect(model.data.pipeline).toEqual((await fit(texts, input)).data.pipeline);
    expect(model.data.vocabulary.words).toContain('support vector machines');

    const text = 'A support vector machine, apple brick';
    const [alone] = await model.transform([text]);
    expect(alone.unknownTerms).toEqual([]);
    expect((await model.transform([...Array(20).fill('apple brick'), text])).at(-1)).toEqual(alone);
  });
});

describe('grammar', () => {
  const text = 'Barack Obama quickly visited <b>neural networks</b> in New York.';

  test.each([
    [{ partsOfSpeech: ['VERB', 'ADV'] }, ['quick', 'visit']],
    [{ keepEntities: true }, ['barack obama', 'quick', 'visit', 'neural', 'network', 'new york']],
    [{ nounPhrases: true }, ['barack obama', 'neural network', 'new york']],
  ])('%j', (pipeline, terms) => expect(termsOf(text, pipeline)).toEqual(terms));

  test('applies to Chinese, traditional too', () => {
    expect(termsOf('學生喜歡電腦', { partsOfSpeech: ['NOUN'] })).toEqual(['学生', '电脑']);
  });

  test('a term argument is not tagged, and is tried as one phrase first', async () => {
    const { vectorizer } = await learnFrom([text], { keepEntities: true, partsOfSpeech: ['VERB', 'NOUN'] });
    expect(vectorizer.termsOf('new york')).toEqual(['new york']);
    expect(vectorizer.termsOf('visits networks')).toEqual(['visit', 'network']);
  });
});
