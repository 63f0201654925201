// A whole study in the explorer, in Chromium, from an empty server to a downloaded report; then by keyboard and on a phone.
import { startServer } from 'latentql/server';
import { clientOf, emptyDatabase } from '../test/support/server.js';
import createTemplate from '../test/support/template.js';
import { DESKTOP, launch, PHONE, travel } from './explorer/browser.js';
import * as study from './explorer/study.js';
import * as tools from './explorer/tools.js';

await createTemplate();
const database = await emptyDatabase({ embedded: true });
const [server, browser] = await Promise.all([
  startServer({ ...database.options, port: 0, threads: 1 }),
  launch(),
]);
const setting = { origin: new URL(server.url).origin, api: clientOf(() => server.url) };

try {
  await travel(browser, DESKTOP, setting, [
    study.importAFile,
    study.browseDocuments,
    study.leaveOutAWord,
    study.fitWithASeed,
    study.correctTheTopics,
    study.goBackToAnEarlierFit,
    study.testADifference,
    study.leaveAWordOutOfATopic,
    study.editADocument,
    study.seeWhatIsNew,
    tools.workByKeyboard,
  ]);
  await travel(browser, PHONE, setting, [tools.tapOnAPhone]);
} finally {
  await browser.close();
  await server.close();
  database.remove();
}
