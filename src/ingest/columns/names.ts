/** What the name of a column says about it. The word lists are model-labelled. */
import type { ImportOptions } from '../options.js';

export const FIELDS = ['text', 'title', 'key', 'tags', 'date', 'url'] as const;
export type Field = (typeof FIELDS)[number];

export function byField<Value>(valueOf: (field: Field) => Value): Record<Field, Value> {
  const values = {} as Record<Field, Value>;
  for (const field of FIELDS) values[field] = valueOf(field);
  return values;
}

const listOf = (words: string) => words.trim().split(/\s+/);

/** Names that mean nothing but "the text". */
const TEXT_NAMES = 'text body content contents fulltext contenttext 正文 内容 內容 文本';

/** The usual names of each field's column, best first, as `plain` spells them. */
const USUAL_NAMES: Record<Field, string[]> = {
  text: listOf(`${TEXT_NAMES} article abstract review comment message tweet post document sentence question
    description summary 评论 評論 摘要`),
  title: listOf('title headline subject 标题 標題 题目 題目'),
  key: listOf('key id docid documentid guid uuid 编号 編號'),
  tags: listOf('tags tag labels label keywords 标签 標籤 关键词 關鍵詞'),
  date: listOf(`date published publishedat publisheddate publishdate datepublished pubdate created createdat
    datetime timestamp 日期 发布时间 發布時間 发布日期 發布日期`),
  url: listOf('url link permalink 链接 連結 网址 網址'),
};

/** The field tags of RIS, PubMed, Web of Science, RefWorks and EndNote. Their `ID` is no key. */
const REFERENCE_TAGS: Record<Field, string[]> = {
  text: ['AB', 'N2', '%X'],
  title: ['TI', 'T1', '%T'],
  key: ['UT', 'PMID'],
  tags: ['DE', 'KW', 'K1', 'OT', 'MH', '%K'],
  date: ['DP', 'PY', 'Y1', 'YR', '%D'],
  url: ['UR', 'LK', '%U'],
};
const REFERENCE_KINDS = ['TY', 'PT', 'RT', 'PMID', 'AB', '%0'];

export const plain = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\uFEFF-]/g, '');

export const isTextName = (name: string) => TEXT_NAMES.split(' ').includes(plain(name));

export const isQuestion = (name: string) => /[?？؟]$/.test(name);

export const isReferenceList = (names: string[]) =>
  [REFERENCE_TAGS.title, REFERENCE_KINDS].every((tags) => tags.some((tag) => names.includes(tag)));

export const isReferenceTag = (field: Field, tag: string) => REFERENCE_TAGS[field].includes(tag);

/** Gives for any field those of `names` that are usual for it, best first. */
export function usualColumns(names: string[]): (field: Field) => string[] {
  if (isReferenceList(names)) return (field) => REFERENCE_TAGS[field].filter((tag) => names.includes(tag));
  const spellings = names.map(plain);
  return (field) =>
    USUAL_NAMES[field]
      .filter((usual) => spellings.includes(usual))
      .map((usual) => names[spellings.indexOf(usual)]);
}

export const usuallyHolding = (field: Field, names: string[]) => usualColumns(names)(field);

/** What the user chose for a field, if anything. */
export function chosenColumn(field: Field, options: ImportOptions): string | undefined {
  const name = options[`${field}Column`];
  return name === 'none' && field !== 'text' ? undefined : name;
}

/** The words of a name in lower case, between single spaces: "reviewText" and "REVIEW_TEXT" give "review text". */
export const wordsOf = (name: string) =>
  (name.normalize('NFKC').match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|[\p{Lo}\p{Lm}\p{M}]+/gu) ?? [])
    .join(' ')
    .toLowerCase();

/** Tests a name for one of `words`, or for one of `parts` in scripts that set no spaces. A long name is a question. */
function hint(words: string, parts: string) {
  const pattern = new RegExp(`(^| )(${listOf(words).join('|')})s?( |$)|${listOf(parts).join('|')}`, 'u');
  return (name: string) => {
    const spelling = wordsOf(name);
    return spelling.split(' ').length <= 4 && spelling.length <= 30 && pattern.test(spelling);
  };
}

export const suggests = {
  text: hint(
    `text selftext body content article abstract review comment message tweet post sentence description summary
    answer response reply feedback verbatim narrative complaint caption transcript utterance remark note
    texte commentaire avis réponse résumé contenu texto comentario comentário respuesta resposta resumen resumo
    contenido conteúdo descripción descrição testo commento risposta inhalt kommentar antwort bewertung
    beschreibung tekst opmerking текст отзыв комментарий ответ`,
    '正文 内容 內容 文本 评论 評論 评价 評價 摘要 反馈 反饋 回答 意见 意見 建议 建議 留言 描述 本文 コメント レビュー 感想 내용 본문 댓글 리뷰',
  ),
  /** What a customer wrote, and what the staff then wrote about it. */
  original: hint(
    'review complaint description avis bewertung beschreibung reseña отзыв',
    '评论 評論 评价 評價 投诉 留言 反馈 诉求 レビュー 리뷰',
  ),
  reaction: hint(
    'reply response note resolution réponse antwort respuesta ответ',
    '回复 回覆 答复 返信 답글',
  ),
  title: hint(
    'title headline subject titel überschrift betreff titre objet título titulo asunto assunto titolo oggetto onderwerp заголовок тема',
    '标题 標題 主题 主旨 题名 題名 篇名 タイトル 件名 제목',
  ),
  tags: hint(
    'tags hashtags labels keyword schlagwörter stichwörter clés clave chave etiqueta теги',
    '标签 標籤 关键词 關鍵詞 关键字 關鍵字 タグ キーワード 태그 키워드',
  ),
  date: hint(
    'date time timestamp ts at utc created published posted submitted datum zeitstempel fecha data horodateur дата',
    '日期 时间 時間 日付 日時 タイムスタンプ 날짜 일시',
  ),
  year: hint('year jahr année año ano anno jaar год', '年份 年度 出版年 (^|\\s)年$ 연도'),
  /** The moment at which something was written, as against when it was begun, changed or due. */
  writing: hint(
    'created creation create published publication pub posted recorded submitted sent received',
    '发布 發布 发表 發表 创建 提交 投稿 작성',
  ),
  /** A moment at which a record was handled, long after it was written. */
  handling: hint(
    'export exported accessed retrieved scraped crawled downloaded added updated modified closed resolved',
    '导出 采集 抓取 更新 修改',
  ),
  /** Version 1.10 is not version 1.1. */
  version: hint('version versión versão versione версия', '版本 バージョン 버전'),
  /** Something that goes with a document and is no part of it: who wrote it, where it stood, what it cites. */
  aside: hint(
    `author autor auteur reviewer editor user username profile bio name address email affiliation reference cited funding copyright agent source
    journal product channel video job flair birth dob joined due expiry expires url link path file ip citation role
    nom adresse produit produkt nombre dirección producto endereço produto indirizzo prodotto имя адрес товар`,
    '作者 姓名 昵称 暱稱 用户名 地址 单位 機構 机构 来源 來源 基金 出生 参考文献 商品名 氏名 名前 住所 이름 주소',
  ),
};

/** Whether a file's name is one word for what goes with documents, as "users.json" is in the export of a chat. */
export const listsAsides = (file: string) => suggests.aside(/(?:^|\/)(\p{L}+s)\.\w+$/u.exec(file)?.[1] ?? '');

/** A name without the number that tells repeated columns apart: "Labels 6", "Labels.1" and "tag2". */
export const stemOf = (name: string) => plain(name.replace(/[\s._/]?\d+$/, ''));
