import { z } from 'zod';
import type { Evaluation } from '../../entities/evaluation.js';
import { trainAnnotator } from '../../linguistics/training/annotator.js';
import { dataFormat, type LabelledData } from '../../linguistics/training/data.js';
import { optionGroup } from '../../options.js';
import { defineTask } from '../../runtime/task.js';
import type { ArtifactOwner } from '../../storage/artifacts.js';
import type { JobKind } from '../job-kind.js';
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

const task = defineTask(
  import.meta.url,
  async ({ id, subject }: { id: string; subject?: ArtifactOwner }, context) => {
    const annotator = await (subject
      ? loadAnnotator(context, subject)
      : trainAnnotator({ algorithm: { rules: {} } }));
    return annotator.evaluate(await readInput<LabelledData>(context, id), { onProgress: context.progress });
  },
);

/** Scores an annotator on the data that came with the evaluation. One with no parent scores the built-in rules. */
const kind: JobKind<Evaluation> = {
  kind: 'ANNOTATOR',
  async run({ id, parentId }, context, { queue, threads }) {
    const subject = parentId ? await queue.get(parentId) : undefined;
    return { scores: await threads.run(task, { id, subject }, context) };
  },
};

export default { ...task, ...kind };
