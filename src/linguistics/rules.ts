import { z } from 'zod';
import { choice, optionGroup } from '../options.js';
import { partOfSpeech } from '../text/parts-of-speech.js';

const phrase = (description: string) => z.string().trim().min(1).max(100).describe(description);
const phrases = (description: string) =>
  z.array(phrase('A word.')).max(1000).default([]).describe(description);

export const factKind = choice('FactKind', 'What a pattern extracts.', {
  ATTRIBUTE: 'A property of an entity, such as an age or a title.',
  RELATION: 'A lasting tie between two entities.',
  EVENT: 'Something that entities did or took part in.',
  IS_A: 'A member and its class.',
});

const lexiconEntry = optionGroup('LexiconEntryInput', 'A sentiment word.', {
  word: phrase('A word, or a phrase of up to six.'),
  score: z.number().min(-5).max(5).describe('From −5 for blame to 5 for praise. 0 silences a built-in word.'),
});

const name = optionGroup('KnownNameInput', 'A name that is always an entity.', {
  text: phrase('The name as it is written. Case matters.'),
  type: phrase('PERSON, PLACE, ORGANIZATION, or a type of your own in capitals.').regex(
    /^[A-Z][A-Z_]*$/,
    'expected capitals, such as PRODUCT',
  ),
});

const pattern = optionGroup('PatternInput', 'A way in which a sentence states a fact.', {
  kind: factKind,
  name: phrase('What to call its facts.'),
  pattern: z.string().max(1000).describe('Such as "subject:PERSON join object:ORGANIZATION".'),
});

const sense = optionGroup(
  'SenseEntryInput',
  'One sense of a word. Each feature that a sentence shows is a point.',
  {
    word: phrase('The word, in its dictionary form.'),
    sense: phrase('The name of the sense.'),
    partOfSpeech: partOfSpeech.optional(),
    before: phrases('Words that stand just before it in this sense.'),
    after: phrases('Words that stand just after it in this sense.'),
    nearby: phrases('Words that share its sentence in this sense.'),
  },
);

export const rulesInput = optionGroup(
  'RulesInput',
  'Additions to the built-in lexicon, names and patterns.',
  {
    lexicon: z
      .array(lexiconEntry)
      .max(20_000)
      .default([])
      .describe('Sentiment words, which override built-in ones.'),
    names: z.array(name).max(20_000).default([]).describe('Entities, which override those found otherwise.'),
    patterns: z.array(pattern).max(200).default([]).describe('Patterns for facts.'),
    senses: z
      .array(sense)
      .max(5000)
      .default([])
      .describe('A dictionary of senses and their distinguishing features.'),
  },
);

export type RulesInput = z.input<typeof rulesInput>;
export type Rules = z.output<typeof rulesInput>;
