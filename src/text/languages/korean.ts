/** Korean writes particles and endings onto its words. These rules take off the common ones, with no dictionary. */

/** Particles, and the endings that make a verb of a noun, which few nouns end in themselves. */
const ENDING = new RegExp(
  `(?<=.)(?:${[
    '에서[는도의]?|에게[는도]?|으로[는도서써]?|에[는도]?|까지|부터|보다|처럼|마다|한테|이나|이며|이라고|와의|과의|들[이은을의과도]|를',
    '입니다|이다|이에요|였다|이었다|합니다|했습니다|했어요|해요|했다|한다|하다|하는|하고|하며|하여|해서|했고|하기|됩니다|됐다|된다|되는',
  ].join('|')})$`,
);

/** A syllable's final consonant is its distance from 가, modulo 28. */
const endsInConsonant = (word: string) => (word.charCodeAt(word.length - 1) - 0xac00) % 28 > 0;

/** Takes off a last syllable that has the form which a particle takes after the rest: 책을 is 책, and 마을 stays. */
function withoutParticle(word: string, afterConsonant: string, afterVowel: string): string {
  const rest = word.slice(0, -1);
  if (!rest) return word;
  const isKorean = /[가-힣]$/.test(rest);
  const particles = !isKorean
    ? afterConsonant + afterVowel
    : endsInConsonant(rest)
      ? afterConsonant
      : afterVowel;
  return particles.includes(word.at(-1)!) ? rest : word;
}

/** The word as it is shown: without the endings that are surely endings. */
export function trimKorean(word: string): string {
  const trimmed = word.replace(ENDING, '');
  return trimmed === word ? withoutParticle(word, '은을', '는') : trimmed;
}

/**
 * Also takes off syllables that may belong to the noun, until none is left, so that 고양이 and 고양이가 meet.
 * Many nouns of two syllables end in them (결과, 회의, 도로), so those lose only 이.
 */
export function stemKorean(word: string): string {
  const rest =
    word.length > 2
      ? withoutParticle(word, '이과의도만들로', '가와의도만들로')
      : withoutParticle(word, '이', '');
  return rest === word ? word : stemKorean(rest);
}
