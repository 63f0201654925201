import { z } from 'zod';
import type { Annotator } from '../../entities/annotator.js';
import { trainAnnotator } from '../../linguistics/training/annotator.js';
import { dataFormat, type LabelledData } from '../../linguistics/training/data.js';
import { optionGroup } from '../../options.js';
import { defineEvaluation } from '../job-kind.js';
import { entityName } from '../names.js';
import { loadAnnotator, readInput } from './stored.js';

export const evaluateAnnotatorInput = optionGroup(
  'EvaluateAnnotatorInput',
  'What to score, and on which data.',
  {
    annotator: entityName
      .optional()
      .describe('The name of the annotator. Without it, the built-in rules are scored.'),
    data: z.string().describe('Labelled data that it was not trained on.'),
    format: dataFormat,
  },
);

/** Scores an annotator on the data that came with the evaluation. One with no parent scores the built-in rules. */
export default defineEvaluation<Annotator | undefined, unknown>(
  'ANNOTATOR',
  import.meta.url,
  async ({ id, subject }, context) => {
    const annotator = await (subject
      ? loadAnnotator(context, subject)
      : trainAnnotator({ algorithm: { rules: {} } }));
    return annotator.evaluate(await readInput<LabelledData>(context, id), { onProgress: context.progress });
  },
);
