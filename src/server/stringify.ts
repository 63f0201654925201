import type { FormattedExecutionResult } from 'graphql';
import { pacer } from '../pacer.js';

/** Asking the pacer costs more than writing a short piece, so it is asked after many, or after a long one. */
const PIECES_PER_BLOCK = 200;
const LONG_PIECE = 10_000;

/** The `data` of the answers that the meter has found large. Apollo hands `stringifyResult` no context. */
export const largeAnswers = new WeakSet<object>();

/** As `JSON.stringify`, which would hold the thread for as long as a large answer takes. */
export async function stringifyResult(result: FormattedExecutionResult): Promise<string> {
  if (!result.data || !largeAnswers.has(result.data)) return `${JSON.stringify(result)}\n`;
  const pace = pacer();
  const blocks: string[] = [];
  let block: string[] = [];
  for (const piece of piecesOf(Object.assign(Object.create(null), result))) {
    if (block.push(piece) < PIECES_PER_BLOCK && piece.length < LONG_PIECE) continue;
    blocks.push(block.join(''));
    block = [];
    await pace();
  }
  return [...blocks, ...block, '\n'].join('');
}

/** The objects that graphql-js builds have no prototype. Any other is the value of a scalar. */
const isBranch = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && (Array.isArray(value) || !Object.getPrototypeOf(value));

function* piecesOf(value: unknown): Generator<string> {
  if (!isBranch(value) || !Object.values(value).some(isBranch)) return yield JSON.stringify(value) ?? 'null';
  const isList = Array.isArray(value);
  let separator = isList ? '[' : '{';
  for (const [key, item] of Object.entries(value)) {
    if (item === undefined && !isList) continue;
    yield isList ? separator : `${separator}${JSON.stringify(key)}:`;
    yield* piecesOf(item);
    separator = ',';
  }
  yield isList ? ']' : '}';
}
