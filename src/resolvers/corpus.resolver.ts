import { Ctx, ID, Mutation, Query, Resolver } from 'type-graphql';
import type { z } from 'zod';
import { Corpus } from '../entities/corpus.js';
import { NameOf, Paged } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import { Corpora, createCorpusInput, updateCorpusInput } from '../services/corpora/corpora.js';
import { Service } from '../services/service.js';
import type { PageRequest } from '../storage/paging.js';

const CorpusConnection = connectionOf(Corpus);

@Resolver()
export class CorpusResolver extends Service {
  private readonly service = this.app.use(Corpora);

  @Query(() => Corpus, { nullable: true, description: 'A corpus by its name.' })
  corpus(@NameOf('corpus', 'name') name: string) {
    return this.service.named(name);
  }

  @Query(() => CorpusConnection, { description: 'All corpora, oldest first.' })
  corpora(@Paged(50) page: PageRequest, @Ctx() context: Context) {
    return paginate(context, this.service.listing(), page);
  }

  @Mutation(() => Corpus, { description: 'Creates an empty corpus.' })
  createCorpus(@Input('input', createCorpusInput) input: z.output<typeof createCorpusInput>) {
    return this.service.create(input);
  }

  @Mutation(() => Corpus, { description: 'Renames or describes a corpus.' })
  updateCorpus(
    @NameOf('corpus', 'name') name: string,
    @Input('input', updateCorpusInput) input: z.output<typeof updateCorpusInput>,
  ) {
    return this.service.update(name, input);
  }

  @Mutation(() => ID, {
    description: 'Deletes a corpus with its documents and all that was made from them. Returns its id.',
  })
  deleteCorpus(@NameOf('corpus', 'name') name: string) {
    return this.service.delete(name);
  }
}
