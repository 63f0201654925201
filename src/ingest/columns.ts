import { quote } from '../errors.js';
import { setting, type ImportOptions } from './options.js';

/** The usual names of each field's column, best first, as `plain` spells them. */
const USUAL_NAMES = {
  text: `text body content contents fulltext contenttext 正文 内容 內容 文本 article abstract review comment message
    tweet post document sentence question description summary 评论 評論 摘要`,
  title: 'title headline subject 标题 標題 题目 題目',
  key: 'key id docid documentid guid uuid 编号 編號',
  tags: 'tags tag labels label keywords 标签 標籤 关键词 關鍵詞',
  date: `date published publishedat publisheddate publishdate datepublished pubdate created createdat datetime
    timestamp 日期 发布时间 發布時間 发布日期 發布日期`,
  url: 'url link permalink 链接 連結 网址 網址',
};

export type Field = keyof typeof USUAL_NAMES;
export const FIELDS = Object.keys(USUAL_NAMES) as Field[];
const usualNames = new Map(FIELDS.map((field) => [field, USUAL_NAMES[field].split(/\s+/)]));

/** The positions of the columns that fill each field of a document. Only the text may have several. */
export type Layout = Record<Field | 'metadata', number[]>;

const plain = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\uFEFF-]/g, '');

const endsInText = (name: string) =>
  /[\s_.-](text|body|content)\s*$/i.test(name.replace(/[A-Z][a-z]/g, ' $&'));

/** The column that the user chose for a field, if any. */
export function chosenColumn(field: Field, options: ImportOptions): string | undefined {
  const name = options[`${field}Column`];
  return name === 'none' && field !== 'text' ? undefined : name;
}

export function findColumns(columns: string[], options: ImportOptions): Layout {
  const names = columns.map(plain);
  const positionOf = (name: string) =>
    columns.includes(name) ? columns.indexOf(name) : names.indexOf(plain(name));
  const layout: Layout = { text: [], title: [], key: [], tags: [], date: [], url: [], metadata: [] };

  for (const field of FIELDS) {
    const chosen = chosenColumn(field, options);
    if (!chosen) continue;
    const positions = (field === 'text' && positionOf(chosen) < 0 ? chosen.split(',') : [chosen]).map(
      positionOf,
    );
    if (!positions.includes(-1)) layout[field] = positions;
  }

  const taken = new Set(Object.values(layout).flat());
  const isFree = (position: number) => position >= 0 && !taken.has(position);
  for (const field of FIELDS.filter((field) => !options[`${field}Column`])) {
    let found = usualNames.get(field)!.map((name) => names.indexOf(name));
    if (field === 'text' && !found.some(isFree)) {
      // One column such as "review_text" is as good as a usual name; of two, the user must choose.
      found = [...columns.keys()].filter((at) => endsInText(columns[at]));
      if (found.length > 1) found = [];
    }
    layout[field] = found.filter(isFree).slice(0, 1);
    for (const position of layout[field]) taken.add(position);
  }
  layout.metadata = [...columns.keys()].filter(isFree);
  return layout;
}

/** Whether documents can be made: there is a text, or a title and no other column that might be the text. */
export function hasText(layout: Layout, options: ImportOptions): boolean {
  return (
    layout.text.length > 0 || (!options.textColumn && layout.title.length > 0 && !layout.metadata.length)
  );
}

export function missingColumn(field: Field, columns: string[], options: ImportOptions): string {
  const chosen = chosenColumn(field, options);
  const shown = columns.slice(0, 20).map(quote).join(', ') + (columns.length > 20 ? ', …' : '');
  const wanted = chosen ? quote(chosen) : '"text", "body" or "content"';
  return (
    `no column is called ${wanted}; found ${shown || 'none'}. ` +
    `Name the column of the ${field} with ${setting(`${field}Column`, 'NAME')}.`
  );
}
