/** Scores rules on labelled data, whose first example tells whether it is of entities, word classes or sentiment. */
import { z } from 'zod';
import { partOfSpeech } from '../../text/parts-of-speech.js';
import type { Span } from '../../text/tokens.js';
import type { Reader } from '../reader.js';
import { firstRecord, hasLabelPerToken, readExamples, tokens, type LabelledData } from './data.js';
import { ENTITY_LABEL, entityExample, entityScores, mentionsOf, usualType } from './entity-labels.js';
import { accuracyOf, type Scores, type TrainingContext } from './kind.js';
import { sentimentExample } from './sentiment-classifier.js';

type Scorer = (reader: Reader, data: LabelledData, context: TrainingContext) => Promise<Scores>;

const UNSPACED = /[\p{sc=Han}\u3000-\u303f\uff00-\uffef]/u;

/** The text that tokens were cut from, and where each stands in it. Chinese is written without spaces. */
function textOf(tokens: readonly string[]): { text: string; spans: Span[] } {
  const byCharacter =
    tokens.every((token) => [...token].length === 1) && tokens.some((token) => UNSPACED.test(token));
  let text = '';
  const spans = tokens.map((token, i) => {
    if (i > 0 && !byCharacter && !UNSPACED.test(tokens[i - 1] + token)) text += ' ';
    return { start: text.length, end: (text += token).length };
  });
  return { text, spans };
}

const scoreEntities: Scorer = async (reader, data, context) =>
  entityScores(await readExamples(data, entityExample, context.step), context, async ({ tokens, labels }) => {
    const { text, spans } = textOf(tokens);
    const { entities } = await reader.annotate(text, ['entities']);
    return {
      found: entities.map(({ start, end, type }) => [start, end, type].join()),
      wanted: mentionsOf(labels).map(({ from, to, type }) =>
        [spans[from].start, spans[to - 1].end, usualType(type)].join(),
      ),
    };
  });

const taggedExample = z.object({ tokens, labels: z.array(partOfSpeech) }).refine(...hasLabelPerToken);

/** Where the rules cut a text otherwise, a token gets the class of the word in which it starts. */
const scoreWordClasses: Scorer = async (reader, data, context) => ({
  ACCURACY: await accuracyOf(
    await readExamples(data, taggedExample, context.step),
    context,
    async ({ tokens, labels }) => {
      const { text, spans } = textOf(tokens);
      const words = (await reader.annotate(text, ['tokens'])).tokens;
      return spans.map(({ start }, i) => words.find(({ end }) => end > start)?.partOfSpeech === labels[i]);
    },
  ),
});

/** If no example is neutral, a text counts as positive when its score is above zero, and otherwise as negative. */
const scoreSentiment: Scorer = async (reader, data, context) => {
  const examples = await readExamples(data, sentimentExample, context.step);
  const hasNeutral = examples.some(({ label }) => label === 'neutral');
  return {
    ACCURACY: await accuracyOf(examples, context, async ({ text, label }) => {
      const { score, level } = (await reader.annotate(text, [])).sentiment;
      const side = score > 0 ? 'positive' : 'negative';
      return [label === (hasNeutral && level === 'NEUTRAL' ? 'neutral' : side)];
    }),
  };
};

export const scoreRules: Scorer = (reader, data, context) => {
  const labels = z.object({ labels: z.array(z.string()) }).safeParse(firstRecord(data)).data?.labels;
  if (!labels) return scoreSentiment(reader, data, context);
  const scorer = labels.every((label) => ENTITY_LABEL.test(label)) ? scoreEntities : scoreWordClasses;
  return scorer(reader, data, context);
};
