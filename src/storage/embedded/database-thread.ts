/** The thread that runs the embedded database. No socket is opened: clients reach it through message ports. */
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { openDurably } from './durable-pglite.js';
import { Multiplexer, simpleQuery } from './multiplexer.js';

/** A connection to accept, a port on which more will arrive, or the order to shut down. */
export type Message = { connection: MessagePort } | { listener: MessagePort } | { close: true };

/** There is no checkpointer process, so without this the log would grow for ever, and recovery with it. */
const CHECKPOINT_BYTES = 64 * 2 ** 20;

let logged = 0;
const database = await openDurably(workerData as string, (bytes) => (logged += bytes));
const execute = (bytes: Uint8Array) => database.execProtocolRawSync(bytes);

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
