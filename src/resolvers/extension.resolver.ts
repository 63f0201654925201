import { Resolver } from 'type-graphql';
import type { z } from 'zod';
import { Model } from '../entities/model.js';
import { JobMutation } from '../schema/arguments.js';
import { Input } from '../schema/option-types.js';
import { extendModelInput, Fitting } from '../services/models/fitting.js';
import { Service } from '../services/service.js';

@Resolver()
export class ExtensionResolver extends Service {
  private readonly fitting = this.app.use(Fitting);

  @JobMutation(
    Model,
    'Brings a model up to date with the documents added since its fit. Its topics keep their numbers and labels, and its `emergingTopics` follow them.',
  )
  extendModel(@Input('input', extendModelInput) input: z.output<typeof extendModelInput>) {
    return this.fitting.extend(input);
  }
}
