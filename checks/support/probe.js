// The second client of the drill of limits. It has a thread of its own, so that the first one's work does not delay it.
import { parentPort, workerData } from 'node:worker_threads';
import { timed } from '../../bench/support/measure.js';
import { clientOf } from '../../test/support/server.js';

const { url, query, everyMs } = workerData;
const client = clientOf(() => url);
const probes = [];
let timer;

await client.query(query);
parentPort.postMessage('ready');
parentPort.on('message', async (order) => {
  if (order === 'start') timer = setInterval(() => probes.push(timed(() => client.query(query))), everyMs);
  else {
    clearInterval(timer);
    parentPort.postMessage((await Promise.all(probes.splice(0))).map(({ seconds }) => 1000 * seconds));
  }
});
