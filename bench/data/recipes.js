// How to make data sets from their public origins. A recipe gets `fetched`, which gives the bytes at an address.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { unzipSync } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';
import Papa from 'papaparse';
import { permutation, seededRandom } from '#dist/math/random';

const github = (repository, path) => `https://raw.githubusercontent.com/${repository}/HEAD/${path}`;
const linesOf = (bytes) => bytes.toString().trimEnd().split(/\r?\n/);
const rowsOf = (bytes, options) => Papa.parse(bytes.toString(), { skipEmptyLines: true, ...options }).data;

/** Origins are sorted by label, and benchmarks take the first so many records for a sample. */
const shuffled = (records) => Array.from(permutation(records.length, seededRandom(1)), (i) => records[i]);
const numbered = (records) => records.map((record, i) => ({ id: String(i + 1), ...record }));

/** Leaves out the test records whose text is also in a training record. */
function withoutLeaks(records) {
  const trained = new Set(records.filter(({ split }) => split === 'train').map(({ text }) => text));
  return records.filter(({ split, text }) => split === 'train' || !trained.has(text));
}

async function newsgroups(fetched) {
  // This is the copy of 20news-bydate.tar.gz that scikit-learn fetches.
  const archive = await fetched('https://ndownloader.figshare.com/files/5975967');
  const folder = mkdtempSync(`${tmpdir()}/latentql-data-`);
  try {
    execFileSync('tar', ['-xzf', '-', '-C', folder], { input: archive });
    const posts = readdirSync(folder, { recursive: true }).flatMap((path) => {
      const [, split, group, number] = /^20news-bydate-(train|test)\/(.+)\/(\d+)$/.exec(path) ?? [];
      if (!number) return [];
      const [headers, ...paragraphs] = readFileSync(`${folder}/${path}`, 'latin1').split('\n\n');
      const title = /^Subject:(.*)/m.exec(headers)?.[1].trim();
      return { id: `${group}/${number}`, title, text: paragraphs.join('\n\n').trim(), tags: [group], split };
    });
    posts.sort((a, b) => (a.id + a.split < b.id + b.split ? -1 : 1));
    return shuffled(withoutLeaks(posts.filter(({ text }) => text)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The newest questions of each site are its test split. */
const TRAINING_SHARE = 0.85;

async function questions(fetched) {
  const records = [];
  for (const site of ['biology', 'cooking', 'robotics']) {
    const repository = 'Anurags2111/Kaggle-Transfer-Learning-on-Stack-Exchange-Tags';
    const files = unzipSync(await fetched(github(repository, `data/${site}.csv.zip`)));
    const rows = rowsOf(Buffer.from(files[`${site}.csv`]), { header: true }).sort((a, b) => a.id - b.id);
    rows.forEach(({ id, title, content, tags }, i) => {
      const text = DomUtils.textContent(parseDocument(content)).trim();
      const split = i < TRAINING_SHARE * rows.length ? 'train' : 'test';
      if (text) records.push({ id: `${site}/${id}`, site, title, text, tags: tags.split(' '), split });
    });
  }
  return withoutLeaks(records);
}

async function banking(fetched) {
  const rows = [];
  for (const split of ['train', 'test']) {
    const file = await fetched(github('PolyAI-LDN/task-specific-datasets', `banking_data/${split}.csv`));
    rows.push(...rowsOf(file, { header: true }));
  }
  return numbered(shuffled(rows.map(({ text, category }) => ({ text: text.trim(), tags: [category] }))));
}

/** The origin numbers its labels from 1, in this order. */
const STACK_OVERFLOW_TAGS = [
  ...'wordpress oracle svn apache excel matlab visual-studio cocoa osx bash'.split(' '),
  ...'spring hibernate scala sharepoint ajax qt drupal linq haskell magento'.split(' '),
];

async function stackOverflow(fetched) {
  const column = async (name) =>
    linesOf(await fetched(github('jacoxu/StackOverflow', `rawText/${name}_StackOverflow.txt`)));
  const titles = await column('title');
  const labels = await column('label');
  return numbered(
    shuffled(titles.map((text, i) => ({ text: text.trim(), tags: [STACK_OVERFLOW_TAGS[labels[i] - 1]] }))),
  );
}

async function germanNews(fetched) {
  const file = await fetched(github('tblock/10kGNAD', 'test.csv'));
  const rows = rowsOf(file, { delimiter: ';', quoteChar: "'" });
  return numbered(shuffled(rows.map(([section, text]) => ({ text, tags: [section] }))));
}

export const recipes = {
  '20news': newsgroups,
  'questions-en': questions,
  'short-banking': banking,
  'short-stackoverflow': stackOverflow,
  'news-de': germanNews,
};
