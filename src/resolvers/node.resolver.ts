import { Arg, Ctx, ID, Query, Resolver } from 'type-graphql';
import { Node } from '../entities/node.js';
import type { Context } from '../schema/context.js';
import { isUuid } from '../services/names.js';

@Resolver()
export class NodeResolver {
  @Query(() => Node, { nullable: true, description: 'Any entity by its id, or null if there is none.' })
  async node(
    @Arg('id', () => ID, { description: 'The id of the entity.' }) id: string,
    @Ctx() context: Context,
  ): Promise<Node | undefined> {
    const [, corpusId, position] = /^(.+)\.(\d{1,9})$/.exec(id) ?? [];
    if (corpusId && isUuid(corpusId)) return context.findDocument({ corpusId, position: Number(position) });
    return (await context.findJob(id)) ?? context.findCorpus(id);
  }
}
