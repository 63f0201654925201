/** A name passes to the latest job that succeeds under it. An id stays with one job, so a page can hold on to it. */
import { Arg, ID, Query, Resolver } from 'type-graphql';
import { Experiment } from '../entities/experiment.js';
import { Model } from '../entities/model.js';
import { Jobs } from '../services/jobs.js';
import { Service } from '../services/service.js';

const IdOf = (entity: string) => Arg('id', () => ID, { description: `The id of the ${entity}.` });

@Resolver()
export class ByIdResolver extends Service {
  private readonly jobs = this.app.use(Jobs);

  @Query(() => Model, { description: 'A model by its id, also one whose name a refit has taken over.' })
  model(@IdOf('model') id: string) {
    return this.jobs.get(Model, id);
  }

  @Query(() => Experiment, { description: 'An experiment by its id, whether or not it still has its name.' })
  experiment(@IdOf('experiment') id: string) {
    return this.jobs.get(Experiment, id);
  }
}
