import { Ctx, Query, Resolver } from 'type-graphql';
import { Model } from '../entities/model.js';
import { Node } from '../entities/node.js';
import { IdOf } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { Topic } from '../schema/model-types.js';
import { Models } from '../services/models/models.js';
import { isUuid } from '../services/names.js';
import { Service } from '../services/service.js';

@Resolver()
export class NodeResolver extends Service {
  private readonly models = this.app.use(Models);

  @Query(() => Node, { nullable: true, description: 'Any entity by its id, or null if there is none.' })
  async node(@IdOf('entity') id: string, @Ctx() context: Context): Promise<Node | undefined> {
    const [, corpusId, position] = /^(.+)\.(\d{1,9})$/.exec(id) ?? [];
    if (corpusId && isUuid(corpusId)) return context.findDocument({ corpusId, position: Number(position) });
    const [, modelId, index] = /^(.+):topic:(\d{1,9})$/.exec(id) ?? [];
    if (modelId) return this.topicOf(await context.findJob(modelId), Number(index));
    return (await context.findJob(id)) ?? context.findCorpus(id);
  }

  private async topicOf(model: Node | undefined, index: number): Promise<Topic | undefined> {
    if (!(model instanceof Model && model.result && index < model.result.topicCount)) return undefined;
    return new Topic(await this.models.loaded(model), index);
  }
}
