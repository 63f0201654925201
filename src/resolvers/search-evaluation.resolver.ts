import { Mutation, Resolver } from 'type-graphql';
import type { z } from 'zod';
import { Evaluation } from '../entities/evaluation.js';
import { Input } from '../schema/option-types.js';
import { Evaluations } from '../services/evaluations/evaluations.js';
import { Jobs, waitOption } from '../services/jobs.js';
import searchEvaluation, { evaluateSearchInput } from '../services/search/search.job.js';
import { Service } from '../services/service.js';

@Resolver()
export class SearchEvaluationResolver extends Service {
  private readonly evaluations = this.app.use(Evaluations);
  private readonly jobs = this.app.use(Jobs);

  @Mutation(() => Evaluation, {
    description: "Scores a model's search against your judgments, beside BM25, as a job. Its kind is SEARCH.",
  })
  async evaluateSearch(
    @Input('input', evaluateSearchInput) input: z.output<typeof evaluateSearchInput>,
    @Input('wait', waitOption) wait: boolean,
  ) {
    return this.jobs.settle(await this.evaluations.ofModel(searchEvaluation, input), wait);
  }
}
