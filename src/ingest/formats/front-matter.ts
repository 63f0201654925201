import type { TomlError } from 'smol-toml';
import { FileFault, isRecord } from '../rows.js';

const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=(?:#.*\n|\n)*(?:["']?[\p{L}_][\p{L}\w .-]*["']?\s*[:=]|(?<=^\+[^]*)\[))([^]*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/u;
/** People write `title: Part 2: Topics`, which YAML takes for a second name. */
const UNQUOTED_COLON = /^([\p{L}\w-]+: +)([^\s"'[{|>#&*!].*: .*)$/gmu;

function invalid(language: string, message: string, line = 1) {
  const cause = message.split('\n')[0].replace(/ at line \d+.*|^Invalid TOML document: /, '');
  return new FileFault(
    `the front matter is not valid ${language} (${cause}). Correct it, or remove it.`,
    line + 1,
  );
}

async function parseYaml(source: string): Promise<unknown> {
  const { parseDocument, visit } = await import('yaml');
  const parse = (text: string) => parseDocument(text, { uniqueKeys: false });
  let document = parse(source);
  if (document.errors.length > 0)
    document = parse(source.replace(UNQUOTED_COLON, (_, name, value) => name + JSON.stringify(value)));
  const [error] = document.errors;
  if (error) throw invalid('YAML', error.message, error.linePos?.[0].line);
  // A number that would not be written back the same is a code, such as 007, 1.10 or a long id.
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'number' && String(node.value) !== node.source) node.value = node.source;
    },
  });
  return document.toJS();
}

async function parseToml(source: string): Promise<unknown> {
  const { parse } = await import('smol-toml');
  try {
    const fields = parse(source, { integersAsBigInt: 'asNeeded' });
    // By way of JSON, dates and long ids become strings.
    return JSON.parse(
      JSON.stringify(fields, (_, value) => (typeof value === 'bigint' ? String(value) : value)),
    );
  } catch (error) {
    throw invalid('TOML', (error as TomlError).message, (error as TomlError).line);
  }
}

/** The fields of the YAML or TOML at the top of a Markdown file, and the rest of the file. */
export async function splitFrontMatter(
  source: string,
): Promise<{ fields: Record<string, unknown>; body: string }> {
  const [whole, fence, matter] = FRONT_MATTER.exec(source) ?? [];
  const fields = whole && (await (fence === '---' ? parseYaml : parseToml)(matter));
  return isRecord(fields) ? { fields, body: source.slice(whole!.length) } : { fields: {}, body: source };
}
