import { seededRandom } from '#dist/math/random';

const themes = {
  // Half of the phone texts say "mobile phone" and the others "cellular handset", never both.
  mobile: ['mobile phone', 'battery screen signal carrier roaming charger sim contract ringtone voicemail'],
  cellular: [
    'cellular handset',
    'battery screen signal carrier roaming charger sim contract ringtone voicemail',
  ],
  jailbreak: ['jb', 'jailbreaking iphone cydia tweak exploit untethered apple firmware unlock itunes'],
  jellybean: ['jb', 'jelly bean android google nexus rom launcher widget samsung upgrade'],
  cooking: ['recipe', 'flour butter oven dough sugar yeast bake knead crust loaf'],
  garden: ['plant', 'soil seed compost prune root weed mulch shade bloom hedge'],
};

/** Texts on six themes, keyed "theme-number", with the blog paper's synonyms and its ambiguous "jb". */
export function themedDocuments(each = 20) {
  const random = seededRandom(1);
  return Object.entries(themes).flatMap(([theme, [name, rest]]) => {
    const words = rest.split(' ');
    const word = () => words[Math.floor(random() * words.length)];
    return Array.from({ length: each }, (_, i) => ({
      key: `${theme}-${i}`,
      text: `${name} ${Array.from({ length: 12 }, word).join(' ')}`,
    }));
  });
}

export const themeOf = (key) => key.split('-')[0];
