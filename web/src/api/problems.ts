/** Whatever went wrong with a request, as a sentence for the person who made it. */
import { ApolloError } from '@apollo/client';
import { inPlainWords } from '../words/messages';

export class Problem extends Error {
  constructor(
    message: string,
    /** The server's code for its refusal, or NO_ANSWER if the request may or may not have been carried out. */
    readonly code?: string,
  ) {
    super(message);
  }
}

interface Refusal {
  errors?: readonly { message: string; extensions?: { code?: unknown } }[];
}

/** Reads an answer that is no success. A body without `errors`, such as a page of HTML, is a proxy's. */
export function problemIn(status: number | undefined, body?: unknown): Problem {
  const error = (body as Refusal | null | undefined)?.errors?.[0];
  if (error) return new Problem(inPlainWords(error.message), String(error.extensions?.code));
  if (!status) return new Problem('No answer came from the server.', 'NO_ANSWER');
  if (status === 413)
    return new Problem('A proxy in front of LatentQL refused this as too large (HTTP 413).');
  const message = `A proxy in front of LatentQL answered in its place (HTTP ${status}).`;
  return new Problem(message, status >= 500 ? 'NO_ANSWER' : undefined);
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (!(error instanceof ApolloError)) return new Problem((error as Error).message);
  if (!error.networkError) return problemIn(200, { errors: error.graphQLErrors });
  const { statusCode, result } = error.networkError as { statusCode?: number; result?: unknown };
  return problemIn(statusCode, result);
}
