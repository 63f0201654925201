import { Ctx, FieldResolver, Int, Resolver, Root } from 'type-graphql';
import { Corpus } from '../entities/corpus.js';
import { Document } from '../entities/document.js';
import { First, Paged } from '../schema/arguments.js';
import { connectionOf, pageOf } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Boilerplate } from '../schema/fit-types.js';
import { resultType } from '../schema/result-type.js';
import { repetitionOf } from '../services/models/repetitions.js';
import { Service } from '../services/service.js';
import type { PageRequest } from '../storage/paging.js';

type CopyGroup = { readonly corpusId: string; readonly positions: Int32Array };
const CopyGroup = resultType<CopyGroup>(
  'CopyGroup',
  'Documents that have the same text, but for small changes.',
  {},
);
const CopyGroupConnection = connectionOf(CopyGroup);

@Resolver(() => Corpus)
export class CorpusRepetitionResolver extends Service {
  @FieldResolver(() => CopyGroupConnection, {
    nullable: true,
    description:
      'Its duplicates and near-duplicates, the largest group first. A text of under 20 words is no copy, however many gave it.',
  })
  async copies(@Root() corpus: Corpus, @Paged(20) page: PageRequest) {
    const { offsets, members } = await repetitionOf(this.app, corpus);
    const at = (group: number) => ({
      corpusId: corpus.id,
      positions: members.subarray(offsets[group], offsets[group + 1]),
    });
    return pageOf({ length: offsets.length - 1, at }, 'copies', page);
  }

  @FieldResolver(() => [Boilerplate], {
    nullable: true,
    description:
      'The footers, signatures and notices that many of its documents repeat, the commonest first.',
  })
  async boilerplate(@Root() corpus: Corpus, @First(20) first: number) {
    return (await repetitionOf(this.app, corpus)).boilerplate.slice(0, first);
  }
}

@Resolver(() => CopyGroup)
export class CopyGroupResolver {
  @FieldResolver(() => Int, { description: 'How many documents have this text.' })
  documentCount(@Root() { positions }: CopyGroup) {
    return positions.length;
  }

  @FieldResolver(() => [Document], {
    description: 'Those documents, oldest first. Only the first shapes a fit.',
  })
  documents(@Root() { corpusId, positions }: CopyGroup, @First(10) first: number, @Ctx() context: Context) {
    return context.documentsAt(corpusId, [...positions.subarray(0, first)]);
  }
}
