import { Mutation, Resolver } from 'type-graphql';
import type { z } from 'zod';
import { Evaluation } from '../entities/evaluation.js';
import { Tagger } from '../entities/tagger.js';
import { Input } from '../schema/option-types.js';
import { Jobs, waitOption } from '../services/jobs.js';
import { Service } from '../services/service.js';
import { Taggers } from '../services/taggers/taggers.js';
import { evaluateTaggerInput } from '../services/taggers/tags.job.js';
import { evaluationsField } from './evaluations-field.js';

@Resolver()
export class EvaluateTaggerResolver extends Service {
  private readonly jobs = this.app.use(Jobs);
  private readonly taggers = this.app.use(Taggers);

  @Mutation(() => Evaluation, {
    description: 'Scores a tagger by precision, recall, F1 and NDCG, beside the baselines, as a job.',
  })
  async evaluateTagger(
    @Input('input', evaluateTaggerInput) input: z.output<typeof evaluateTaggerInput>,
    @Input('wait', waitOption) wait: boolean,
  ) {
    return this.jobs.settle(await this.taggers.evaluate(input), wait);
  }
}

export const TaggerEvaluationsResolver = evaluationsField(Tagger, (subject) => ({ subject }));
