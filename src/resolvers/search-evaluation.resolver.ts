import { Mutation, Resolver } from 'type-graphql';
import type { z } from 'zod';
import { Evaluation } from '../entities/evaluation.js';
import { Input } from '../schema/option-types.js';
import { Jobs, waitOption } from '../services/jobs.js';
import { evaluateSearchInput, SearchEvaluations } from '../services/search/search-evaluations.js';
import { Service } from '../services/service.js';

@Resolver()
export class SearchEvaluationResolver extends Service {
  @Mutation(() => Evaluation, {
    description: "Scores a model's search against your judgments, beside BM25, as a job. Its kind is SEARCH.",
  })
  async evaluateSearch(
    @Input('input', evaluateSearchInput) input: z.output<typeof evaluateSearchInput>,
    @Input('wait', waitOption) wait: boolean,
  ) {
    return this.app.use(Jobs).settle(await this.app.use(SearchEvaluations).submit(input), wait);
  }
}
