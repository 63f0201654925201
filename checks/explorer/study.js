// One study, from an empty server to a downloaded report. Each journey goes on from the one before.
import assert from 'node:assert/strict';
import { answersCsv, MARKUP, textAbout } from './answers.js';

export async function importAFile(
  { page, chooseFile, see, press, follow, inspect, parameter },
  { origin, api },
) {
  const tagsColumn = page.getByRole('combobox', { name: 'Tags' });
  await page.goto(origin);
  await see('Drop a file here');
  await api.createCorpus('older', ['An older corpus, which comes first.']);
  await chooseFile('survey.csv', answersCsv);
  await see('120 documents will be added.');
  await tagsColumn.selectOption('none');
  await see(/Kept as metadata: .*Tags/);
  await tagsColumn.selectOption('');
  await see('Kept as metadata: region, age');
  await inspect('import');
  await press('Import');
  await see('120 documents added.');
  await page.waitForURL(/corpus=survey/);
  await follow('Browse the documents');
  await see('120 documents in survey');
  assert.equal(parameter('corpus'), 'survey');
}

export async function browseDocuments({ main, see, field, press, follow, inspect }) {
  await see('2024-01-15 03:30 UTC');
  assert.deepEqual(await main.locator('article h3').allTextContents(), [MARKUP], 'only a title heads a row');
  await inspect('documents');
  await follow('Next');
  await see('21–40 of 120');
  await follow('Previous');
  await see('1–20 of 120');
  await field('Tag').fill('BAKING');
  await see('1–20 of 30');
  await field('Metadata').selectOption('region');
  await field('Value').fill('south');
  await press('Add filter');
  await see('1–3 of 3');
  await press('Remove the filter region is south');
  await field('To (UTC)').fill('2024-01-31');
  await see('1–6 of 6');
}

export async function leaveOutAWord({ open, see, field, press, follow, inspect, button }) {
  await open('Vocabulary');
  await field('Starting with').fill('DNA');
  await see('1–1 of 1');
  await press('Leave out dna');
  await see('No such word is counted.');
  await press('Bring back dna');
  await field('Starting with').fill('kind');
  await press('Leave out kindly');
  await button('Leave out kindly').waitFor({ state: 'hidden' });
  await field('Starting with').fill('');
  await see('1–20 of 32');
  await inspect('vocabulary');
  await follow('Go on to the fit');
  assert.equal(await field('Words to leave out (stop words)').inputValue(), 'kindly');
}

export async function fitWithASeed({ see, field, press, follow, inspect }) {
  await field('Number of topics').fill('500');
  await press('Fit');
  await see(/The fit failed\..*at most/);
  await field('Number of topics').fill('4');
  await field('Topics that you expect (seed topics)').fill('Kitchen: bread, flour');
  await press('Fit');
  await see('from 120 documents and 32 words');
  await inspect('fit');
  await follow('See the topics');
}

export async function correctTheTopics({
  page,
  main,
  dialog,
  panel,
  see,
  field,
  press,
  confirm,
  follow,
  inspect,
  save,
}) {
  const topicCount = (count) => panel(`${count} topics`).getByRole('link', { name: 'Map' }).waitFor();
  await main.getByRole('link', { name: /^0\. Kitchen/ }).click();
  await see('“Kitchen” by period');
  await inspect('topics');
  const stretches = await panel('Over time').locator('[aria-label=line] path').count();
  assert(stretches > 1, 'the trend breaks where there are no documents');
  assert.match(await save('Save figure', panel('4 topics')), /^<svg.*>Kitchen</s);
  await follow('All, by weight');
  await see(/Weight \d+%/);

  await follow('List');
  await field('Find a topic by a word').fill('Referee');
  await main.getByRole('row').nth(2).waitFor({ state: 'hidden' });
  await main.getByRole('row').getByRole('link').click();
  await page.waitForURL(/topic=[1-3]/);
  await press('Rename');
  await field('Name', dialog).fill('=Sport');
  await confirm('Rename');
  await field('Find a topic by a word').fill('');
  await see('Kitchen');
  assert.match(await save('Save table'), /"'=Sport"/, 'a spreadsheet runs no name as a formula');

  await press('Split');
  await confirm('Split');
  await topicCount(5);
  await press('Undo the last edit');
  await confirm('Undo');
  await topicCount(4);
  await follow('Kitchen');
  await press('Merge');
  await dialog.getByLabel('=Sport').check();
  await inspect('merge');
  await confirm('Merge');
  await topicCount(3);
  await press('Drop');
  await confirm('Drop');
  await topicCount(2);
}

export async function goBackToAnEarlierFit({ main, open, see, field, press, follow, inspect }) {
  await open('Models');
  await main.getByText('3 other fits under this name').click();
  await inspect('models');
  await follow('4 topics');
  await see('This is an earlier fit');
  await follow('Refit');
  await press('Refit');
  await see('The new fit takes over this name');
  assert.equal(await field('Topics that you expect (seed topics)').inputValue(), 'Kitchen: bread, flour');
  await main.page().waitForURL(/model=topics/);
  await follow('See the topics');
}

export async function testADifference({ main, open, see, field, follow, inspect, save }) {
  await open('Compare');
  await field('Compare by').selectOption('region');
  await field('Against (reference)').selectOption('south');
  await field('age').check();
  await see('north against south');
  await see('4 of 4 topics differ clearly.');
  await see('How north speaks of it');
  await inspect('compare');
  const shown = await main.getByRole('row', { name: 'Kitchen' }).getByRole('cell').nth(1).textContent();
  const [, estimate] = /Kitchen,north,south,([\d.]+)/.exec(await save('Save table'));
  assert.equal(shown, `+${(100 * estimate).toFixed(1)}`);

  await follow('Put this test in a report');
  await see('It includes your comparison by region, with age held equal.');
  await inspect('download');
  const report = await save('Download the report');
  assert(report.includes('Kitchen') && report.includes('=Sport') && !report.includes(MARKUP));
  assert(report.includes((100 * estimate).toFixed(1)), 'the report has the estimate that was on the screen');
  assert.equal((await save('CSV')).trim().split('\n').length, 1 + 120);
  assert.match(await save('Topics (CSV)'), /Kitchen/);
}

export async function leaveAWordOutOfATopic({ page, open, see, press, follow, button }) {
  await open('Topics');
  await page.getByRole('link', { name: /^\d\. Kitchen/ }).click();
  await press('Leave out butter');
  await press('Refit without these words');
  await button('Bring back butter').waitFor({ state: 'hidden' });
  await page.getByText('The next version').waitFor({ state: 'hidden' });
  await follow('Refit');
  await see('from 120 documents and 31 words');
}

export async function editADocument({ dialog, open, see, field, press, confirm, follow, inspect }) {
  await open('Documents');
  await follow('Open');
  await see('Documents like it');
  await inspect('document');
  await press('Edit');
  await field('Title', dialog).fill('A new title');
  await confirm('Save');
  await see('A new title');
  await see('north');
  await press('Delete');
  await confirm('Delete');
  await see('119 documents in survey');
}

export async function seeWhatIsNew({ open, see, press, inspect }, { api }) {
  const stars = 'planet orbit comet galaxy telescope nebula asteroid eclipse';
  await api.add(
    'survey',
    Array.from({ length: 40 }, () => textAbout(stars)),
  );
  await open('Trends');
  await see('40 new documents');
  await inspect('trends');
  await press('Update the model');
  await see('5 topics from 159 documents');
}
