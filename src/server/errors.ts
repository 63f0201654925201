import { unwrapResolverError } from '@apollo/server/errors';
import type { ErrorRequestHandler, RequestHandler } from 'express';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import type { Logger } from 'pino';
import { LatentError, messageOf, quote, type ErrorCode } from '../errors.js';
import { logFault } from '../runtime/log.js';
import { explain } from '../storage/failures.js';

function reported(thrown: unknown, log: Logger): LatentError {
  const error = explain(thrown);
  logFault(log, error, 'a request failed');
  return error;
}

/** A refusal that came before execution, which graphql-js or Apollo has wrapped in an error of its own. */
function refusalIn(thrown: unknown): LatentError | undefined {
  if (!(thrown instanceof GraphQLError)) return undefined;
  if (thrown.originalError instanceof LatentError) return thrown.originalError;
  // The parser's errors have no codes, and Apollo keeps only their text.
  const tokens = /^Syntax Error: Document contains more tha\w (\d+) tokens/.exec(thrown.message)?.[1];
  if (tokens)
    return new LatentError(
      'LIMIT_EXCEEDED',
      `The limit on a query is ${tokens} tokens. Send data as variables.`,
    );
  // V8 gives a stack overflow no code either.
  if (!thrown.path && thrown.message.includes('Maximum call stack size exceeded'))
    return new LatentError('LIMIT_EXCEEDED', 'The query is nested far beyond the limit on depth.');
}

/** Gives every GraphQL error a code, and lets through only messages that were written for users. */
export function errorFormatter(log: Logger) {
  return (formatted: GraphQLFormattedError, thrown: unknown): GraphQLFormattedError => {
    const cause = refusalIn(thrown) ?? unwrapResolverError(thrown);
    if (cause instanceof GraphQLError) return formatted;
    const { code, message } = reported(cause, log);
    return { ...formatted, message, extensions: { code } };
  };
}

const statuses: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  ALREADY_EXISTS: 409,
  NOT_READY: 409,
  LIMIT_EXCEEDED: 413,
  RATE_LIMITED: 429,
  INTERNAL: 500,
  DAMAGED_ARTIFACT: 500,
  UNAVAILABLE: 503,
  DISK_FULL: 507,
};

export const noSuchRoute: RequestHandler = ({ method, path }) => {
  throw new LatentError('NOT_FOUND', `There is no route ${method} ${quote(path)}. The API is at /graphql.`);
};

/** Answers a failed HTTP request in the shape of a GraphQL error, so that clients need one way of reading them. */
export function httpErrorHandler(log: Logger): ErrorRequestHandler {
  return (thrown: unknown, _request, response, _next) => {
    if (response.socket?.destroyed ?? response.destroyed) return;
    const { code, message } = reported(fromExpress(thrown), log);
    // Breaking the connection is the only way left to say that the answer is incomplete.
    if (response.headersSent) return void response.destroy();
    if (code === 'UNAUTHENTICATED') response.setHeader('www-authenticate', 'Bearer');
    if (code === 'RATE_LIMITED') response.setHeader('retry-after', '1');
    response.status(statuses[code] ?? 400).json({ errors: [{ message, extensions: { code } }] });
  };
}

/** Express and its body parser mark the client's own mistakes with a status below 500. */
function fromExpress(thrown: unknown): unknown {
  const { status, limit } = Object(thrown) as { status?: number; limit?: number };
  if (status === 413)
    return new LatentError(
      'LIMIT_EXCEEDED',
      `The limit on a request body is ${limit} bytes. Send less at once, or upload a file.`,
    );
  return status && status < 500
    ? new LatentError('BAD_INPUT', `The request cannot be read: ${messageOf(thrown)}`)
    : thrown;
}
