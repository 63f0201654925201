import { Ctx, FieldResolver, Int, Resolver, Root } from 'type-graphql';
import { Corpus } from '../entities/corpus.js';
import { Document } from '../entities/document.js';
import { First, Paged } from '../schema/arguments.js';
import { connectionOf, toConnection } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Boilerplate, CopyGroup } from '../schema/fit-types.js';
import { Repetitions, type Copies } from '../services/models/repetitions.js';
import { Service } from '../services/service.js';
import type { PageRequest } from '../storage/paging.js';

const CopyGroupConnection = connectionOf(CopyGroup);

@Resolver(() => Corpus)
export class CorpusRepetitionResolver extends Service {
  private readonly repetitions = this.app.use(Repetitions);

  @FieldResolver(() => CopyGroupConnection, {
    nullable: true,
    description:
      'Its duplicates and near-duplicates, the largest group first. A text of under 20 words is no copy, however many gave it.',
  })
  async copies(@Root() corpus: Corpus, @Paged(20) page: PageRequest) {
    return toConnection(await this.repetitions.copies(corpus, page), page);
  }

  @FieldResolver(() => [Boilerplate], {
    nullable: true,
    description:
      'The footers, signatures and notices that many of its documents repeat, the commonest first.',
  })
  boilerplate(@Root() corpus: Corpus, @First(20) first: number) {
    return this.repetitions.boilerplate(corpus, first);
  }
}

@Resolver(() => CopyGroup)
export class CopyGroupResolver {
  @FieldResolver(() => Int, { description: 'How many documents have this text.' })
  documentCount(@Root() { positions }: Copies) {
    return positions.length;
  }

  @FieldResolver(() => [Document], {
    description: 'Those documents, oldest first. Only the first shapes a fit.',
  })
  async documents(
    @Root() { corpusId, positions }: Copies,
    @First(10) first: number,
    @Ctx() context: Context,
  ) {
    const places = Array.from(positions.subarray(0, first), (position) => ({ position }));
    return (await context.withDocuments(corpusId, places)).map(({ document }) => document);
  }
}
