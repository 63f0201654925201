import { seededRandom } from '#dist/math/random';

const SYLLABLES = [...'bdfgkmprtvz'].flatMap((consonant) => [...'aou'].map((vowel) => consonant + vowel));
const COMMON_WORDS = 5000;
const FIELD_WORDS = 60;
const TAG_WORDS = 6;
const TAGS_PER_FIELD = 50;
const RARE_WORDS = 2_000_000;

/** A pronounceable word for each number, which no stemmer or stop list touches. */
function spell(number) {
  let word = '';
  for (let rest = number + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
    word += SYLLABLES[rest % SYLLABLES.length];
  return `${word}k`;
}

/**
 * Yields `count` seeded questions `{ id, title, text, tags }`. Tags fall into fields of 50, with long-tailed use.
 * A question has one to four tags of one field, and about 35 words: common ones, its field's, its tags' own, and
 * now and then a rare one. With the same `tags`, another seed gives new questions
 * about the same tags.
 */
export function* generateQuestions({ count, tags = Math.ceil(count / 20), seed = 1 }) {
  const random = seededRandom(seed);
  const uniform = (size) => Math.floor(random() * size);
  /** Rank r has a probability proportional to 1 / (r + flatness). */
  const zipf = (size, flatness) => Math.floor(flatness * (1 + size / flatness) ** random() - flatness);
  const fields = Math.ceil(tags / TAGS_PER_FIELD);
  const firstTagWord = COMMON_WORDS + fields * FIELD_WORDS;
  // Tags draw on one pool of words, so a word may belong to several.
  const pool = Math.ceil(0.7 * tags) + 100;
  const words = Array.from({ length: firstTagWord + pool }, (_, number) => spell(number));
  const tagWord = (tag, rank) =>
    words[firstTagWord + ((Math.imul(tag * TAG_WORDS + rank + 1, 0x9e3779b1) >>> 4) % pool)];

  for (let id = 0; id < count; id++) {
    const field = zipf(fields, fields / 20 + 1);
    const size = Math.min(TAGS_PER_FIELD, tags - field * TAGS_PER_FIELD);
    const drawn = Array.from({ length: 1 + uniform(4) }, () => field * TAGS_PER_FIELD + zipf(size, 3));
    const own = [...new Set(drawn)];
    const word = () => {
      const kind = random();
      if (kind < 0.4) return words[zipf(COMMON_WORDS, 20)];
      if (kind < 0.75) return words[COMMON_WORDS + field * FIELD_WORDS + zipf(FIELD_WORDS, 4)];
      if (kind < 0.99) return tagWord(own[uniform(own.length)], zipf(TAG_WORDS, 2));
      return spell(words.length + zipf(RARE_WORDS, 1000));
    };
    const phrase = (length) => Array.from({ length }, word).join(' ');
    yield {
      id: `q${id}`,
      title: phrase(5 + uniform(5)),
      text: phrase(12 + uniform(33)),
      tags: own.map((tag) => `tag-${tag}`),
    };
  }
}
