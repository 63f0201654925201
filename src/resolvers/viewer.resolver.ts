import { Ctx, Field, ObjectType, Query, Resolver } from 'type-graphql';
import { choice } from '../options.js';
import type { Context } from '../schema/context.js';
import { optionType } from '../schema/option-types.js';
import type { Role } from '../services/access/roles.js';

const role = choice<Role>('Role', 'What a caller may do.', {
  read: 'Queries, subscriptions and downloads.',
  write: 'Those, and mutations and uploads.',
  owner: 'Everything. It is a command that can open the database itself.',
});

@ObjectType({ description: 'Whoever sent the request.' })
class Viewer {
  @Field(() => String, { nullable: true, description: 'The name of the API key. Null if none is in use.' })
  name!: string | null;

  @Field(() => optionType(role), { description: 'What it may do.' })
  role!: Role;
}

@Resolver()
export class ViewerResolver {
  @Query(() => Viewer, { description: 'The key that this request came with, and its role.' })
  viewer(@Ctx() { caller }: Context): Viewer {
    return { name: caller?.name || null, role: caller?.role ?? 'write' };
  }
}
