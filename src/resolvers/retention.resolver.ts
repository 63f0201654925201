import { Ctx, FieldResolver, ID, Mutation, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Job } from '../entities/job.js';
import { IdOf, NameOf } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import { Corpora } from '../services/corpora/corpora.js';
import { Retention } from '../services/corpora/retention.js';
import { Jobs } from '../services/jobs.js';
import { Service } from '../services/service.js';

@Resolver(() => Job)
export class RetentionResolver extends Service {
  private readonly retention = this.app.use(Retention);
  private readonly corpora = this.app.use(Corpora);
  private readonly jobs = this.app.use(Jobs);

  @FieldResolver(() => Boolean, { description: 'Whether `keepJob` has set it aside from pruning.' })
  kept(@Root() { id }: Job, @Ctx() context: Context) {
    return context.load('kept', id, (ids) => this.retention.areKept(ids));
  }

  @Mutation(() => Job, {
    description: 'Keeps a model or tagger however often its name is refitted, or lets it go again.',
  })
  async keepJob(
    @IdOf('model or tagger') id: string,
    @Input('kept', z.boolean().default(true).describe('False lets it be pruned again.')) kept: boolean,
  ) {
    return this.retention.keep(await this.jobs.get(Job, id), kept);
  }

  @Mutation(() => [ID], {
    description:
      "Deletes a corpus's replaced models and taggers, and returns their ids. It spares those that are kept, evaluated or in use, or that have topic labels of their own.",
  })
  async pruneModels(
    @NameOf('corpus') corpus: string,
    @Input(
      'keep',
      z.int().min(0).default(0).describe('How many of the latest replaced ones to keep under each name.'),
    )
    keep: number,
    @Input('preview', z.boolean().default(false).describe('List them, and delete none.')) preview: boolean,
  ) {
    return this.retention.prune((await this.corpora.named(corpus)).id, { keep, preview });
  }
}
