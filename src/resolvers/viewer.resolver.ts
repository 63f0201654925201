import { Ctx, Query, Resolver } from 'type-graphql';
import { choice } from '../options.js';
import type { Context } from '../schema/context.js';
import { optionType } from '../schema/option-types.js';
import { orNull, resultType } from '../schema/result-type.js';
import type { Role } from '../services/access/roles.js';

const role = choice<Role>('Role', 'What a caller may do.', {
  read: 'Queries, subscriptions and downloads.',
  write: 'Those, and mutations and uploads.',
  owner: 'Everything. It is a command that can open the database itself.',
});

const Viewer = resultType<{ name: string | null; role: Role }>('Viewer', 'Whoever sent the request.', {
  name: [orNull(String), 'The name of the API key. Null if none is in use.'],
  role: [optionType(role), 'What it may do.'],
});

@Resolver()
export class ViewerResolver {
  @Query(() => Viewer, { description: 'The key that this request came with, and its role.' })
  viewer(@Ctx() { caller }: Context) {
    return { name: caller?.name || null, role: caller?.role ?? 'write' };
  }
}
