import { Mutation, Resolver } from 'type-graphql';
import type { z } from 'zod';
import { Evaluation } from '../entities/evaluation.js';
import { Tagger } from '../entities/tagger.js';
import { Input } from '../schema/option-types.js';
import { Jobs, waitOption } from '../services/jobs.js';
import { Service } from '../services/service.js';
import { evaluateTaggerInput, TaggerEvaluations } from '../services/taggers/tagger-evaluations.js';
import { evaluationsField } from './evaluations-field.js';

@Resolver()
export class EvaluateTaggerResolver extends Service {
  @Mutation(() => Evaluation, {
    description: 'Scores a tagger by precision, recall, F1 and NDCG, beside the baselines, as a job.',
  })
  async evaluateTagger(
    @Input('input', evaluateTaggerInput) input: z.output<typeof evaluateTaggerInput>,
    @Input('wait', waitOption) wait: boolean,
  ) {
    return this.app.use(Jobs).settle(await this.app.use(TaggerEvaluations).submit(input), wait);
  }
}

export const TaggerEvaluationsResolver = evaluationsField(Tagger, (subject) => ({ subject }));
