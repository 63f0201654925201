/** What the upload route answers. docs/importing.md describes these fields. */
import { useEffect, useState } from 'react';
import { upload } from '../../api/files';
import type { Problem } from '../../api/problems';

export type Options = Record<string, string>;

export interface Changes {
  added: number;
  updated: number;
  unchanged: number;
  removed: number;
}

export interface Preview {
  format?: string;
  sheets?: { name: string; used: boolean }[];
  /** For each field of a document, and for its metadata, the columns that fill it. */
  columns: Record<string, string[]>;
  documents: { title?: string; text: string; tags?: string[]; date?: string }[];
  warnings: string[];
  /** Why the file cannot be read as it is. */
  problem?: string;
  changes?: Changes;
  /** Why the corpus would refuse the file. */
  refusal?: string;
}

export interface Report extends Changes {
  warnings: string[];
  files: { format: string; sheet?: string; columns: Record<string, string[]> }[];
}

/** What an import would do. After a problem the last preview stays, so that its columns can still be chosen. */
export function usePreview(file: File, corpus: string, options: Options) {
  const [state, setState] = useState<{ preview?: Preview; problem?: Problem; loading: boolean }>({
    loading: true,
  });
  useEffect(() => {
    if (!corpus) return;
    const controller = new AbortController();
    const { signal } = controller;
    setState((before) => ({ ...before, loading: true }));
    upload<Preview>({ corpus, file, options: { ...options, preview: 'true' }, signal }).then(
      (preview) => setState({ preview, loading: false }),
      (problem: Problem) =>
        signal.aborted || setState(({ preview }) => ({ preview, problem, loading: false })),
    );
    return () => controller.abort();
  }, [file, corpus, options]);
  return state;
}
