import { GraphQLJSON } from 'graphql-scalars';
import { Arg, Ctx, FieldResolver, ID, Int, Mutation, Resolver, Root } from 'type-graphql';
import type { z } from 'zod';
import { Corpus } from '../entities/corpus.js';
import { Evaluation } from '../entities/evaluation.js';
import { JobStatus } from '../entities/job.js';
import { Tagger, type TaggerReport } from '../entities/tagger.js';
import { JobMutation, NameOf, Paged } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import { resultType } from '../schema/result-type.js';
import { Jobs } from '../services/jobs.js';
import { Service } from '../services/service.js';
import { fitTaggerInput, Taggers, updateTaggerInput } from '../services/taggers/taggers.js';
import { evaluateTaggerInput } from '../services/taggers/tags.job.js';
import type { PageRequest } from '../storage/paging.js';
import { taggerAsInput } from '../tagging/options.js';
import { evaluationsField } from './evaluations-field.js';

const Report = resultType<TaggerReport>('TaggerReport', 'What the fit of a tagger saw.', {
  documents: [Int, 'The documents that had tags. It skips the others.', 'documentCount'],
  validationDocuments: [
    Int,
    'How many of them trained the ranker. With none, scores are rough guesses.',
    'validationCount',
  ],
  tags: [Int, 'Their distinct tags.', 'tagCount'],
  terms: [Int, 'The size of its vocabulary.', 'termCount'],
  topics: [Int, 'The topics of its model, which is fitted to one document per tag.', 'topicCount'],
});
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
    @Paged(50) page: PageRequest,
    @Arg('status', () => JobStatus, { nullable: true, description: 'Only taggers with this status.' })
    status: JobStatus | undefined,
    @Ctx() context: Context,
  ) {
    return paginate(context, this.jobs.listing(Tagger, { corpusId: id, status }), page);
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

  @FieldResolver(() => Report, {
    nullable: true,
    description: 'What the fit saw. Null unless it has succeeded.',
  })
  report(@Root() { result }: Tagger) {
    return result;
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

  @JobMutation(Tagger, 'Fits a tagger, and the topic model that it needs, as a job.')
  fitTagger(@Input('input', fitTaggerInput) input: z.output<typeof fitTaggerInput>) {
    return this.taggers.submit(input);
  }

  @JobMutation(
    Evaluation,
    'Scores a tagger by precision, recall, F1 and NDCG, beside the baselines, as a job.',
  )
  evaluateTagger(@Input('input', evaluateTaggerInput) input: z.output<typeof evaluateTaggerInput>) {
    return this.taggers.evaluate(input);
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
  async deleteTagger(@NameOf('corpus') corpus: string, @NameOf('tagger', 'name') name: string) {
    return this.jobs.deleteNamed(Tagger, await this.jobs.nameIn(corpus, name));
  }
}

export const TaggerEvaluationsResolver = evaluationsField(Tagger, (subject) => ({ subject }));
