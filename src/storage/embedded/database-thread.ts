/** The thread that runs the embedded database. No socket is opened: clients reach it through message ports. */
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { openDurably } from './durable-pglite.js';
import { Multiplexer, simpleQuery } from './multiplexer.js';

/** A connection to accept, a port on which more will arrive, or the order to shut down. */
export type Message = { connection: MessagePort } | { listener: MessagePort } | { close: true };

export interface Setup {
  readonly directory: string;
}

/** There is no checkpointer process, so without this the log would grow for ever, and recovery with it. */
const CHECKPOINT_BYTES = 64 * 2 ** 20;

const { directory } = workerData as Setup;
let logged = 0;
const database = await openDurably(directory, (bytes) => (logged += bytes));

/**
 * PGlite's other raw methods also parse each answer, and keep it for ever. This one has done all its work by the time
 * it returns, and each piece that it hands over is a view of memory that the next overwrites.
 */
function execute(request: Uint8Array): Uint8Array {
  const pieces: Uint8Array[] = [];
  void database.execProtocolRawStream(request, {
    syncToFs: false,
    onRawData: (piece) => pieces.push(piece.slice()),
  });
  if (pieces.length === 1) return pieces[0];
  const answer = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.reduce((offset, piece) => (answer.set(piece, offset), offset + piece.length), 0);
  return answer;
}

const multiplexer = new Multiplexer(execute, () => {
  if (logged < CHECKPOINT_BYTES) return;
  logged = 0;
  execute(simpleQuery('CHECKPOINT'));
});

function receive(message: Message): void {
  if ('connection' in message) multiplexer.accept(message.connection);
  else if ('listener' in message) message.listener.on('message', receive);
  else void database.close().finally(() => process.exit(0));
}

parentPort!.on('message', receive).postMessage('ready');
