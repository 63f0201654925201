import { GraphQLJSON } from 'graphql-scalars';
import { Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Corpus } from '../entities/corpus.js';
import { Evaluation } from '../entities/evaluation.js';
import { Job } from '../entities/job.js';
import { Model } from '../entities/model.js';
import { IdOf, JobMutation } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { EvaluationScore } from '../schema/evaluation-types.js';
import { Input } from '../schema/option-types.js';
import { Evaluations } from '../services/evaluations/evaluations.js';
import topics, { evaluateInput } from '../services/evaluations/topics.job.js';
import { Jobs } from '../services/jobs.js';
import { Service } from '../services/service.js';
import { evaluationsField } from './evaluations-field.js';

const perTopicOption = z
  .boolean()
  .default(false)
  .describe('Also the scores of single topics, after their mean.');

@Resolver(() => Evaluation)
export class EvaluationResolver extends Service {
  private readonly service = this.app.use(Evaluations);
  private readonly jobs = this.app.use(Jobs);

  @FieldResolver(() => [EvaluationScore], {
    description: 'Its figures. There are none until it has succeeded.',
  })
  scores(
    @Root() { result }: Evaluation,
    @Input('perTopic', perTopicOption) perTopic: boolean,
    @Input('metric', z.string().optional().describe('Only the scores of this metric.')) metric?: string,
  ) {
    return (result?.scores ?? []).filter(
      (score) => (perTopic || score.topic === undefined) && (metric === undefined || score.metric === metric),
    );
  }

  @FieldResolver(() => GraphQLJSON, {
    name: 'settings',
    description: 'Its options, with all defaults settled.',
  })
  options(@Root() evaluation: Evaluation) {
    return evaluation.settings.options;
  }

  @FieldResolver(() => Job, { nullable: true, description: 'The model, tagger or annotator that it scores.' })
  subject(@Root() evaluation: Evaluation, @Ctx() context: Context) {
    return context.load('subject', evaluation, (all) => this.service.subjectsOf(all));
  }

  @FieldResolver(() => Model, { nullable: true, description: 'Its subject, if that is a model.' })
  async model(@Root() evaluation: Evaluation, @Ctx() context: Context) {
    const subject = await this.subject(evaluation, context);
    return subject instanceof Model ? subject : null;
  }

  @FieldResolver(() => Corpus, { nullable: true, description: 'The corpus that it belongs to.' })
  corpus(@Root() { corpusId }: Evaluation, @Ctx() context: Context) {
    return corpusId && context.corpusOf({ corpusId });
  }

  @Query(() => Evaluation, { nullable: true, description: 'An evaluation by its id.' })
  evaluation(@IdOf('evaluation') id: string) {
    return this.jobs.get(Evaluation, id);
  }

  @JobMutation(Evaluation, 'Scores the topics of a model on its corpus as that is now, as a job.')
  evaluate(@Input('input', evaluateInput) input: z.output<typeof evaluateInput>) {
    return this.service.ofModel(topics, input);
  }

  @Mutation(() => ID, { description: 'Deletes an evaluation. Returns its id.' })
  deleteEvaluation(@IdOf('evaluation') id: string) {
    return this.jobs.delete(Evaluation, id);
  }
}

export const CorpusEvaluationsResolver = evaluationsField(Corpus, ({ id }) => ({ corpusId: id }));
export const ModelEvaluationsResolver = evaluationsField(Model, (subject) => ({ subject }));
