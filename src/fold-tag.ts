/** What the spellings of one tag have in common. Tags that differ only in letter case or width are one tag. */
export const foldTag = (tag: string): string => tag.normalize('NFKC').toLowerCase();
