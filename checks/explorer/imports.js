// Files that need a choice, and uploads that a proxy spoils.
import assert from 'node:assert/strict';
import writeWorkbook from 'write-excel-file/node';
import { answersCsv, SUBJECTS, textAbout } from './answers.js';

const table = (subject) => ['id,text', ...[1, 2, 3].map((id) => `${id},${textAbout(subject)}`)].join('\n');

export async function tellTheTruthAboutUploads({ main, go, chooseFile, see, press }, { proxy }) {
  await go('import');
  await chooseFile('survey.csv', answersCsv);
  await see('120 documents will be added.');
  proxy.imports = { refuse: 413 };
  await press('Import');
  await see('A proxy in front of LatentQL refused this as too large');
  proxy.imports = { refuse: 502 };
  await press('Import');
  await see('So far “survey” is unchanged.');
  proxy.imports = { lose: true };
  await press('Import');
  await see('“survey” has changed: it holds 120 documents');
  assert.doesNotMatch(await main.innerText(), /nothing was imported/i);
  proxy.imports = {};
}

export async function followAnImportsAdvice({ main, chooseFile, see, field, press }) {
  await chooseFile('months.csv', table(SUBJECTS.Baking));
  await press('Import');
  await see('3 documents added.');
  await chooseFile('months.csv', table(SUBJECTS.Football));
  await see('Set “Existing documents” to “Keep them, and add every row as new”');
  await field('Existing documents').selectOption('update');
  await see('0 documents will be added and 3 changed.');

  await chooseFile('notes.txt', 'The first note.\nThe second note.\n');
  await main.getByText('More ways to read it').click();
  await field('Format').selectOption('lines');
  await see('2 documents will be added.');

  await chooseFile(
    'bare.csv',
    `5,${textAbout(SUBJECTS.Baking)}\n2,${textAbout(SUBJECTS.Science)}\n3,${textAbout(SUBJECTS.Football)}\n`,
  );
  await see('Name the columns with “Column names”');
  await field('Column names').fill('vote,text');
  await field('vote').check();
  await main.getByRole('cell', { name: /\s5$/ }).waitFor();

  const sheetOf = (sheet, rows) => ({
    sheet,
    data: [['text'], ...Array.from({ length: rows }, () => [textAbout(SUBJECTS.Science)])],
  });
  await chooseFile('book.xlsx', await writeWorkbook([sheetOf('May', 2), sheetOf('June', 3)]).toBuffer());
  await see('5 documents will be added.');
  await field('May').uncheck();
  await see('3 documents will be added.');
}

export async function renameAndDeleteACorpus({
  page,
  dialog,
  panel,
  go,
  open,
  see,
  field,
  press,
  confirm,
  inspect,
}) {
  await open('Corpora');
  await press('Rename', panel('months'));
  await field('Name', dialog).fill('a/b 月');
  await confirm('Rename');
  await inspect('corpora');
  await press('Delete', panel('a/b 月'));
  await see('Its 3 documents will be gone for good');
  await confirm('Delete');
  await go(`topics?${new URLSearchParams({ corpus: 'a/b 月' })}`);
  await see('There is no corpus named “a/b 月”.');
  assert.equal(await field('Corpus', page).locator(':checked').textContent(), 'a/b 月 (not found)');
}
