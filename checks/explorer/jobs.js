// Fits and experiments that are interrupted, repeated or cancelled, on the corpus "survey".
import assert from 'node:assert/strict';
import { until } from '../../test/ops/processes.js';
import { LEAST_GATED_TOPICS, STEPS_BEFORE_GATE } from './gated-plugin.js';

async function fillInAGatedFit({ go, field }, name) {
  await go('fit?corpus=survey');
  await field('Method').selectOption('gated');
  await field('Number of topics').fill('4');
  await field('Name').fill(name);
}

export async function outliveASocketAndARestart(visitor, { gate, proxy, api, restart }) {
  const { page, main, open, see, press, follow, inspect } = visitor;
  gate.close();
  await fillInAGatedFit(visitor, 'watched');
  await press('Fit');
  await see(`over ${STEPS_BEFORE_GATE} iterations`);

  // The new socket sends the steps again. Once the page has drawn after that, they must still be there only once.
  const resent = page
    .waitForEvent('websocket')
    .then((socket) => socket.waitForEvent('framereceived', ({ payload }) => payload.includes('iteration')));
  await until(() => proxy.socketCount > 0);
  proxy.dropSockets();
  await resent;
  await inspect('fit-running');
  await see(`over ${STEPS_BEFORE_GATE} iterations`);

  await open('Documents');
  await follow('watched', page.getByRole('complementary', { name: 'Running jobs' }));
  await restart(async () => {
    await see('The server cannot be reached.');
    await open('Vocabulary');
  });
  await see('1–20 of 33');
  await page.goBack();
  await see(`over ${STEPS_BEFORE_GATE} iterations`);
  gate.open();
  await see('4 topics from 120 documents');
  const { corpus } = await api.query(
    '{ corpus(name: "survey") { model(name: "watched") { trace { steps { iteration } } } } }',
  );
  await see(`over ${corpus.model.trace.steps.length} iterations`, main);
}

export async function pressFitTwiceAndCancel(visitor, { gate, api }) {
  const { button, see, press } = visitor;
  gate.close();
  await fillInAGatedFit(visitor, 'twice');
  await button('Fit').dblclick();
  await see('A fit under this name is running.');
  await button('Fit').click({ force: true });
  await see('The fit of “twice”');
  await press('Cancel');
  await see('The fit was cancelled.');
  const { corpus } = await api.query('{ corpus(name: "survey") { models { nodes { name status } } } }');
  assert.deepEqual(
    corpus.models.nodes.filter(({ name }) => name === 'twice'),
    [{ name: 'twice', status: 'CANCELLED' }],
  );
  gate.open();
}

export async function speakPlainly({ main, see, field, press }) {
  await field('Method').selectOption('plsa');
  await main.getByText('More settings').click();
  await field('Tempering').fill('-1');
  await press('Fit');
  await see(/^Tempering is -1: it needs/);
  await field('Tempering').fill('');
  await field('Cap on iterations').fill('2');
  await press('Fit');
  await see('Why it stopped: the cap on iterations is reached.');
  assert.doesNotMatch(await main.innerText(), /FIXED|maxIterations|\b(CN|MAN|nnn)\b/);
}

export async function repeatAndCancelExperiments(
  { page, main, panel, open, see, field, press, inspect, parameter },
  { gate, api },
) {
  const run = async (counts) => {
    await field('Numbers of topics').fill(counts);
    await press('Run');
  };
  const winner = main.getByRole('row', { name: 'Best' });
  await open('Experiments');
  await field('Mixed topics (LDA)').uncheck();
  await run('2');
  await see('Tick at least one method.');
  await field('Gated').check();
  await run('2-4');
  await winner.waitFor();
  assert.deepEqual((await main.locator('tbody td:nth-child(3)').allTextContents()).sort(), ['2', '3', '4']);
  await inspect('experiments');

  await run('5, 500');
  await see('1 of 2 runs did not finish.');
  await see(/Failed\..*at most/);
  await winner.getByRole('link').click();
  await panel('5 topics').waitFor();
  const { model } = await api.query(`{ model(id: "${parameter('model')}") { topicCount } }`);
  assert.equal(model.topicCount, 5);
  await page.goBack();

  gate.close();
  await field('Mixed topics (LDA)').uncheck();
  await field('Gated').check();
  await run(`${LEAST_GATED_TOPICS - 1}, ${LEAST_GATED_TOPICS}`);
  await see('The experiment “experiment”', main);
  await press('Cancel');
  await see('The experiment “experiment” was cancelled.');
  assert.equal(await winner.count(), 0);
  gate.open();
}
