/**
 * Reads the JSON of a request. `JSON.parse` would hold the thread for as long as a large body takes, and builds
 * whatever the body describes. So a large one is counted first, and then parsed in pieces.
 */
import express, { type RequestHandler } from 'express';
import { LatentError } from '../errors.js';
import { pacer } from '../pacer.js';
import { signalOf } from './listener.js';
import { MAX_VALUES, OBJECT_VALUES } from './meter.js';

/** So many characters take about a millisecond to parse. */
const PIECE = 100_000;
/** A large list or object is scanned once for each that encloses it. */
const MAX_DEPTH = 100;

export const jsonBody = (limit: number): RequestHandler[] => [
  express.text({ type: 'application/json', limit }),
  async (request, response, next) => {
    try {
      if (request.body) request.body = await parseInPieces(request.body as string, signalOf(response));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      throw new LatentError('BAD_INPUT', `The request cannot be read: ${error.message}`);
    }
    next();
  },
];

/** As `JSON.parse`, though the position in an error is one within its piece. */
export async function parseInPieces(json: string, signal?: AbortSignal, piece = PIECE): Promise<unknown> {
  const text = json.trim();
  const brackets = text[0] + text.at(-1);
  if (text.length <= piece || (brackets !== '[]' && brackets !== '{}')) return JSON.parse(json);

  const pace = pacer(signal);
  const isList = brackets === '[]';
  const members: unknown[] = [];
  let start = 1;
  for (const end of await cutsOf(text, piece, pace)) {
    const run = text.slice(start, end);
    if (!run.trim() && run.length < text.length - 2) throw new SyntaxError('A comma has no value beside it.');
    if (run.length <= piece || !run.trim()) {
      const parsed = JSON.parse(brackets[0] + run + brackets[1]) as unknown[];
      for (const member of isList ? parsed : Object.entries(parsed)) members.push(member);
    } else if (isList) members.push(await parseInPieces(run, signal, piece));
    else {
      const colon = run.indexOf(':', endOfString(run, run.indexOf('"')));
      const [key] = Object.keys(JSON.parse(`{${run.slice(0, colon + 1)}0}`) as object);
      members.push([key, await parseInPieces(run.slice(colon + 1), signal, piece)]);
    }
    start = end + 1;
    await pace();
  }
  return isList ? members : Object.fromEntries(members as [string, unknown][]);
}

/**
 * Where the runs of a list's or object's members end: at commas, and last at the closing bracket. A run that is longer
 * than `piece` has only one member.
 */
async function cutsOf(text: string, piece: number, pace: () => Promise<void>): Promise<number[]> {
  const cuts = [0];
  let lastComma = 0;
  const endMember = (at: number) => {
    if (at - cuts.at(-1)! > piece && lastComma > cuts.at(-1)!) cuts.push(lastComma);
    lastComma = at;
  };
  let depth = 1;
  let values = 0;
  for (let at = 1, rested = 0; at < text.length - 1; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{') {
      if (++depth > MAX_DEPTH) refuse(`${MAX_DEPTH} levels of nesting`);
      values += OBJECT_VALUES;
    } else if (character === ',') {
      if (depth === 1) endMember(at);
      values++;
    }
    if (values > MAX_VALUES) refuse(`${MAX_VALUES} values`);
    if (at - rested < PIECE) continue;
    await pace();
    rested = at;
  }
  endMember(text.length - 1);
  return [...cuts.slice(1), text.length - 1];
}

/** The place of the quotation mark that closes the one at `start`, or the text's length. */
function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

function refuse(limit: string): never {
  const message = `The limit on a request body is ${limit}. Send less at once, or upload a file.`;
  throw new LatentError('LIMIT_EXCEEDED', message);
}
