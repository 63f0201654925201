// The explorer when things go wrong, as it is deployed: behind a proxy, on PostgreSQL, with a worker of its own.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { latentql, start } from '../test/ops/processes.js';
import { clientOf, scratchFolder } from '../test/support/server.js';
import { DESKTOP, launch, travel } from './explorer/browser.js';
import * as imports from './explorer/imports.js';
import * as jobs from './explorer/jobs.js';
import * as keys from './explorer/keys.js';
import { startProxy } from './explorer/proxy.js';
import * as tools from './explorer/tools.js';
import { drill } from './support/drill.js';

const PLUGIN = fileURLToPath(new URL('explorer/gated-plugin.js', import.meta.url));

await drill(async (emptyDatabase) => {
  const database = await emptyDatabase('postgres');
  const folder = scratchFolder();
  const GATE = join(folder, 'gate');
  const flags = [...database.flags, '--plugin', PLUGIN];
  const serve = () => start('serve', [...flags, '--jobs', '0']);
  let server = await serve();
  const [browser, proxy] = await Promise.all([
    launch(),
    startProxy(() => server.url),
    start('worker', flags, { GATE }),
  ]);

  const api = clientOf(() => server.url);
  const setting = {
    origin: proxy.origin,
    proxy,
    api,
    gate: { close: () => writeFileSync(GATE, ''), open: () => rmSync(GATE) },
    async restart(whileDown) {
      await server.stop('SIGKILL');
      await whileDown();
      server = await serve();
    },
  };
  const createKey = async (...words) =>
    /lql_\S+/.exec((await latentql('keys', 'create', ...words, ...database.flags)).stdout)[0];

  try {
    await travel(browser, DESKTOP, setting, [
      imports.tellTheTruthAboutUploads,
      imports.followAnImportsAdvice,
      imports.renameAndDeleteACorpus,
      jobs.outliveASocketAndARestart,
      jobs.pressFitTwiceAndCancel,
      jobs.speakPlainly,
      jobs.repeatAndCancelExperiments,
    ]);

    const model = await api.fit({ corpus: 'survey', name: 'topics', algorithm: { lda: { topics: 4 } } });
    await api.fit({ corpus: 'survey', algorithm: { lsa: { topics: 6 } } });
    await travel(browser, DESKTOP, setting, [
      tools.searchAndGoBack,
      tools.readATextWithTwoModels,
      tools.tellNegativeWeightsApart,
      tools.fitAndTestATagger,
    ]);

    const [reader, writer] = await Promise.all([createKey('reader'), createKey('writer', '--write')]);
    const withClipboard = { ...DESKTOP, permissions: ['clipboard-read', 'clipboard-write'] };
    await travel(browser, withClipboard, { ...setting, model, keys: { reader, writer } }, [
      keys.changeAndDropTheKey,
      keys.subscribeInThePlayground,
    ]);
  } finally {
    await browser.close();
    proxy.close();
    rmSync(folder, { recursive: true });
  }
});
