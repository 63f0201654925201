import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Evaluation } from '../entities/evaluation.js';
import { Paged } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import { Evaluations, type EvaluationFilter } from '../services/evaluations/evaluations.js';
import { Service } from '../services/service.js';
import type { PageRequest } from '../storage/paging.js';

const EvaluationConnection = connectionOf(Evaluation);
const kindOption = z.string().optional().describe('Only evaluations of this kind.');

/** A resolver for the `evaluations` field of a type, which lists those that `scope` selects. */
export function evaluationsField<Owner>(Type: new () => Owner, scope: (owner: Owner) => EvaluationFilter) {
  @Resolver(() => Type)
  class EvaluationsResolver extends Service {
    private readonly service = this.app.use(Evaluations);

    @FieldResolver(() => EvaluationConnection, { description: 'Its evaluations, oldest first.' })
    evaluations(
      @Root() owner: Owner,
      @Paged(50) page: PageRequest,
      @Input('kind', kindOption) kind: string | undefined,
      @Ctx() context: Context,
    ) {
      return paginate(context, this.service.listing({ ...scope(owner), kind }), page);
    }
  }
  return EvaluationsResolver as new (...parameters: ConstructorParameters<typeof Service>) => Service;
}
