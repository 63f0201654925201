/** The server words its messages for programs and the command line. Here they name what is on the screen instead. */
import { capitalised, spelledOut } from './format';
import { FIT_OPTIONS, IMPORT_CHOICES, importOptionName } from './glossary';

/** Advice on an import, as in `textColumn=Answer (--text-column Answer)`. */
const ADVICE = /(\w+)=\S+ \(--[\w-]+ (?:'((?:[^']|'\\'')*)'|([^\s)]+))\)/g;
const PLACEHOLDER = /^(NAME|PATH)(,NAME)?$/;
/** The place of a refused value, as in `input.topics[0] is 0: …`. */
const PLACE = /^(?:input|query|algorithm|pipeline|edits|effects)(?:\.\w+|\[\d+\])+(?= is |: )/;
const BOUND = /Too (small|big): expected \w+ to (?:be|have) [<>](=?)/;
/** A user's own value, which the server puts in quotation marks, or else a name from the API. */
const NAME =
  /"(?:[^"\\]|\\.)*"|`(\w+)`|\b((?:pipeline|stopping)\.\w+|keepCopies|keepBoilerplate|passageWords)\b/g;

function control(_advice: string, option: string, quoted?: string, bare?: string): string {
  const value = bare ?? quoted!.replaceAll("'\\''", "'");
  const label = `“${importOptionName(option)}”`;
  return PLACEHOLDER.test(value) ? label : `${label} to “${IMPORT_CHOICES[option]?.[value] ?? value}”`;
}

function bound(_text: string, side: string, orEqual: string): string {
  if (side === 'small') return orEqual ? 'it needs at least ' : 'it needs more than ';
  return orEqual ? 'it takes at most ' : 'it takes less than ';
}

/** The label of the option at the end of a path such as `stopping.maxIterations`. */
function labelOf(path: string): string {
  const name = path.match(/[a-z]\w*/gi)!.at(-1)!;
  return FIT_OPTIONS[name as keyof typeof FIT_OPTIONS] ?? capitalised(spelledOut(name));
}

export const givesAdvice = (message: string) => message.search(ADVICE) >= 0;

export function inPlainWords(message: string): string {
  return message
    .replace(ADVICE, control)
    .replace(/\b(?:with|as in) (?=“[^”]*” to “)/g, 'by setting ')
    .replace(/\bChoose (?=“[^”]*” to “)/g, 'Set ')
    .replace(/: (?=“[^”]*” to “)/g, ': set ')
    .replace(PLACE, labelOf)
    .replace(BOUND, bound)
    .replace(NAME, (text, inTicks?: string, path = inTicks) => (path ? `“${labelOf(path)}”` : text));
}
