import { decodeHTMLStrict } from 'entities/decode';
import type { EditedText } from './edits.js';

const REFERENCE = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi;

/** Replaces references such as `&eacute;` by their characters. */
export function decodeReferences(edited: EditedText): void {
  if (edited.text.includes('&')) edited.replace(REFERENCE, (reference) => decodeHTMLStrict(reference));
}
