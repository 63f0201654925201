import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { Evaluation } from '../entities/evaluation.js';
import type { Job } from '../entities/job.js';
import { Paged } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { OfKind } from '../schema/evaluation-types.js';
import { Evaluations } from '../services/evaluations/evaluations.js';
import { Service } from '../services/service.js';
import type { PageRequest } from '../storage/paging.js';

const EvaluationConnection = connectionOf(Evaluation);

/** A resolver for the `evaluations` field of a type, which lists those that `scope` selects. */
export function evaluationsField<Owner>(
  Type: new () => Owner,
  scope: (owner: Owner) => { subject?: Job; corpusId?: string },
) {
  @Resolver(() => Type)
  class EvaluationsResolver extends Service {
    private readonly service = this.app.use(Evaluations);

    @FieldResolver(() => EvaluationConnection, { description: 'Its evaluations, oldest first.' })
    evaluations(
      @Root() owner: Owner,
      @Paged(50) page: PageRequest,
      @OfKind() kind: string | undefined,
      @Ctx() context: Context,
    ) {
      return paginate(context, this.service.listing({ ...scope(owner), kind }), page);
    }
  }
  return EvaluationsResolver as new (...parameters: ConstructorParameters<typeof Service>) => Service;
}
