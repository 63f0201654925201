import { GraphQLJSON } from 'graphql-scalars';
import { Arg, Ctx, FieldResolver, ID, Mutation, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Corpus } from '../entities/corpus.js';
import { JobStatus } from '../entities/job.js';
import { Tagger } from '../entities/tagger.js';
import { After, First, NameOf } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import { Jobs, waitOption } from '../services/jobs.js';
import { Service } from '../services/service.js';
import { fitTaggerInput, Taggers, updateTaggerInput } from '../services/taggers/taggers.js';
import { taggerAsInput } from '../tagging/options.js';

const TaggerConnection = connectionOf(Tagger);

@Resolver(() => Corpus)
export class CorpusTaggersResolver extends Service {
  private readonly jobs = this.app.use(Jobs);

  @FieldResolver(() => Tagger, {
    nullable: true,
    description: 'The latest tagger that has succeeded under a name, or else the latest.',
  })
  tagger(@Root() corpus: Corpus, @NameOf('tagger', 'name') name: string, @Ctx() context: Context) {
    return context.namedIn(corpus, Tagger, name);
  }

  @FieldResolver(() => TaggerConnection, { description: 'Its taggers, oldest first.' })
  taggers(
    @Root() { id }: Corpus,
    @First(50) first: number,
    @After() after: string | undefined,
    @Arg('status', () => JobStatus, { nullable: true, description: 'Only taggers with this status.' })
    status: JobStatus | undefined,
    @Ctx() context: Context,
  ) {
    return paginate(context, this.jobs.listing(Tagger, { corpusId: id, status }), { first, after });
  }
}

@Resolver(() => Tagger)
export class TaggerResolver extends Service {
  private readonly jobs = this.app.use(Jobs);
  private readonly taggers = this.app.use(Taggers);

  @FieldResolver(() => Corpus, { description: 'The corpus whose tags it suggests.' })
  corpus(@Root() tagger: Tagger, @Ctx() context: Context) {
    return context.corpusOf(tagger);
  }

  @FieldResolver(() => Boolean, {
    description:
      'Whether the corpus has changed since the fit. Changes count at once, and fully after a refit.',
  })
  async stale(@Root() tagger: Tagger, @Ctx() context: Context) {
    return (await context.corpusOf(tagger)).revision > tagger.revision;
  }

  @FieldResolver(() => GraphQLJSON, {
    name: 'settings',
    description: 'Its options with the defaults settled, as `fitTagger` takes them.',
  })
  taggerSettings(@Root() tagger: Tagger) {
    return taggerAsInput(tagger.settings);
  }

  @Mutation(() => Tagger, { description: 'Fits a tagger, and the topic model that it needs, as a job.' })
  async fitTagger(
    @Input('input', fitTaggerInput) input: z.output<typeof fitTaggerInput>,
    @Input('wait', waitOption) wait: boolean,
  ) {
    return this.jobs.settle(await this.taggers.submit(input), wait);
  }

  @Mutation(() => Tagger, { description: 'Renames a tagger.' })
  updateTagger(
    @NameOf('corpus') corpus: string,
    @NameOf('tagger', 'name') name: string,
    @Input('input', updateTaggerInput) input: z.output<typeof updateTaggerInput>,
  ) {
    return this.taggers.update(corpus, name, input);
  }

  @Mutation(() => ID, {
    description:
      'Deletes a tagger, its evaluations, and the earlier ones that bore its name. Returns its id.',
  })
  deleteTagger(@NameOf('corpus') corpus: string, @NameOf('tagger', 'name') name: string) {
    return this.taggers.delete(corpus, name);
  }
}
