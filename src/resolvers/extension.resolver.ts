import { Mutation, Resolver } from 'type-graphql';
import type { z } from 'zod';
import { Model } from '../entities/model.js';
import { Input } from '../schema/option-types.js';
import { Jobs, waitOption } from '../services/jobs.js';
import { extendModelInput, Fitting } from '../services/models/fitting.js';
import { Service } from '../services/service.js';

@Resolver()
export class ExtensionResolver extends Service {
  private readonly fitting = this.app.use(Fitting);
  private readonly jobs = this.app.use(Jobs);

  @Mutation(() => Model, {
    description:
      'Brings a model up to date with the documents added since its fit. Its topics keep their numbers and labels, and its `emergingTopics` follow them.',
  })
  async extendModel(
    @Input('input', extendModelInput) input: z.output<typeof extendModelInput>,
    @Input('wait', waitOption) wait: boolean,
  ) {
    return this.jobs.settle(await this.fitting.extend(input), wait);
  }
}
