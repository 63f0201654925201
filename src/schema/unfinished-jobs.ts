import { MapperKind, mapSchema } from '@graphql-tools/utils';
import {
  isNonNullType,
  responsePathAsArray,
  type GraphQLFieldResolver,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  type GraphQLSchema,
} from 'graphql';
import { JobStatus, type Job } from '../entities/job.js';
import { LatentError } from '../errors.js';

/**
 * What a job has not produced is null, with no error, where the job is one of a list or the answer to a mutation or
 * subscription. Its `status` tells why. A query that names one job gets NOT_READY, which says what to do.
 */
export function withUnfinishedAsNull(schema: GraphQLSchema): GraphQLSchema {
  return mapSchema(schema, {
    [MapperKind.OBJECT_FIELD]: (field, _, typeName) => {
      const isJob = (schema.getType(typeName) as GraphQLObjectType)
        .getInterfaces()
        .some(({ name }) => name === 'Job');
      if (!isJob || !field.resolve || isNonNullType(field.type)) return field;
      return { ...field, resolve: orNull(field.resolve) };
    },
  });
}

const namedAlone = ({ operation, path }: GraphQLResolveInfo): boolean =>
  operation.operation === 'query' && responsePathAsArray(path).every((key) => typeof key === 'string');

function orNull(resolve: GraphQLFieldResolver<Job, unknown>): GraphQLFieldResolver<Job, unknown> {
  const tolerant: typeof resolve = async (...call) => {
    try {
      return await resolve(...call);
    } catch (error) {
      if (error instanceof LatentError && error.code === 'NOT_READY') return null;
      throw error;
    }
  };
  return (job, args, context, info) =>
    (job.status === JobStatus.SUCCEEDED || namedAlone(info) ? resolve : tolerant)(job, args, context, info);
}
