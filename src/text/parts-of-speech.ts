import type { z } from 'zod';
import { choice } from '../options.js';

export const partOfSpeech = choice(
  'PartOfSpeech',
  'The word classes of Universal Dependencies, for English and Chinese alike.',
  {
    ADJ: 'Adjective.',
    ADP: 'Preposition or postposition.',
    ADV: 'Adverb.',
    AUX: 'Auxiliary verb or copula.',
    CCONJ: 'Coordinating conjunction.',
    DET: 'Determiner.',
    INTJ: 'Interjection.',
    NOUN: 'Common noun, or Chinese measure word.',
    NUM: 'Numeral.',
    PART: 'Particle.',
    PRON: 'Pronoun.',
    PROPN: 'Proper noun.',
    PUNCT: 'Punctuation.',
    SCONJ: 'Subordinating conjunction.',
    SYM: 'Symbol.',
    VERB: 'Verb.',
    X: 'Anything else, such as a word of another language.',
  },
);

export type PartOfSpeech = z.output<typeof partOfSpeech>;
