/** What models read of a document: its title, if it has one, and then its text. */
export function contentOf({ title, text }: { title?: string | null; text: string }): string {
  return title ? `${title}\n${text}` : text;
}
