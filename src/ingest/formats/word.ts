import mammoth from 'mammoth';
import { FileFault } from '../rows.js';
import { htmlToText, oneLine } from './html-text.js';
import { checkUnpackedSize } from './office.js';

/** The links that Mammoth sets from the text to a note and back, which read "[1]" and "↑". */
const NOTE_LINK = /<a href="#(?:foot|end)note-[^<>]*>[^<>]*<\/a>/g;

async function htmlOf(bytes: Uint8Array): Promise<string> {
  try {
    checkUnpackedSize(bytes, 'Save it as plain text.');
    const options = {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
    };
    return (await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, options)).value;
  } catch (error) {
    if (error instanceof FileFault) throw error;
    throw new FileFault(
      'this is not a Word document, or it is damaged or encrypted. Save it as docx or as text.',
    );
  }
}

/** A Word document's body, tables and notes, without its page headers. Its title is the heading that it opens with. */
export async function parseWord(bytes: Uint8Array): Promise<{ title: string; text: string }> {
  const html = (await htmlOf(bytes)).replace(NOTE_LINK, '');
  const [heading = ''] = /^<h1>.*?<\/h1>/s.exec(html) ?? [];
  return { title: oneLine(htmlToText(heading)), text: htmlToText(html.slice(heading.length)) };
}
