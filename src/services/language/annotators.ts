import { z } from 'zod';
import { Annotator } from '../../entities/annotator.js';
import { Evaluation } from '../../entities/evaluation.js';
import { Reader, type Annotation } from '../../linguistics/reader.js';
import { rulesInput } from '../../linguistics/rules.js';
import {
  annotatorAlgorithm,
  planTraining,
  type TrainedAnnotator,
} from '../../linguistics/training/annotator.js';
import { dataFormat } from '../../linguistics/training/data.js';
import { optionGroup } from '../../options.js';
import { Jobs, requireSuccess } from '../jobs.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import evaluator from './annotator.evaluator.js';
import { submitWithInput } from './job-input.js';
import { loadAnnotator } from './stored-annotator.js';

const MAX_TEXT_LENGTH = 5_000_000;

export const textToAnnotate = z
  .string()
  .max(MAX_TEXT_LENGTH, `the limit is ${MAX_TEXT_LENGTH} characters`)
  .describe('English, Chinese or both.');

export const annotatorNames = z
  .array(z.string())
  .max(20)
  .default([])
  .describe('The names of annotators to use in place of the built-in steps.');

export const extraRules = rulesInput.optional();

export const trainAnnotatorInput = optionGroup('TrainAnnotatorInput', 'What to train, and on which data.', {
  name: entityName.describe('Its name. An older annotator gives it up once this one succeeds.'),
  algorithm: annotatorAlgorithm,
  data: z.string().optional().describe('The labelled data: the contents of a file. Rules need none.'),
  format: dataFormat.optional(),
});

export const evaluateAnnotatorInput = optionGroup(
  'EvaluateAnnotatorInput',
  'What to score, and on which data.',
  {
    annotator: entityName.describe('The name of the annotator.'),
    data: z.string().describe('Labelled data that it was not trained on.'),
    format: dataFormat,
  },
);

/** How to annotate. */
export interface ReaderChoice {
  readonly annotators: readonly string[];
  readonly rules?: z.output<typeof rulesInput>;
}

export class Annotators extends Service {
  named(name: string): Promise<Annotator> {
    return this.app.use(Jobs).named(Annotator, { corpusId: null, name });
  }

  /** The annotators that names stand for, all of which must have succeeded. */
  async ready(names: readonly string[]): Promise<Annotator[]> {
    if (names.length === 0) return [];
    const found = await this.app.use(Jobs).byNames(
      Annotator,
      names.map((name) => ({ corpusId: null, name })),
    );
    return found.map((annotator) => {
      if (annotator instanceof Error) throw annotator;
      requireSuccess(annotator);
      return annotator;
    });
  }

  async load(annotator: Annotator): Promise<TrainedAnnotator> {
    requireSuccess(annotator);
    return loadAnnotator({ connection: this.app.database.pool, cache: this.app.cache }, annotator);
  }

  /** One text after another, so that one pacer covers them all. */
  async annotate(texts: readonly string[], { annotators, rules }: ReaderChoice): Promise<Annotation[]> {
    const loaded = await Promise.all((await this.ready(annotators)).map((annotator) => this.load(annotator)));
    const reader = new Reader({ annotators: loaded, rules });
    const annotations = [];
    for (const text of texts) annotations.push(await reader.annotate(text));
    return annotations;
  }

  async train({ name, ...input }: z.output<typeof trainAnnotatorInput>): Promise<Annotator> {
    const { kind, options } = planTraining(input);
    const settings = { algorithm: kind, options: kind === 'rules' ? null : options, format: input.format };
    return submitWithInput(this.app, Annotator, { name, settings }, input);
  }

  async evaluate({ annotator, ...input }: z.output<typeof evaluateAnnotatorInput>): Promise<Evaluation> {
    const [{ id }] = await this.ready([annotator]);
    const settings = { kind: evaluator.kind, options: { format: input.format } };
    return submitWithInput<Evaluation>(this.app, Evaluation, { parentId: id, settings }, input);
  }

  delete(name: string): Promise<string> {
    return this.app.use(Jobs).deleteNamed(Annotator, { corpusId: null, name });
  }
}
