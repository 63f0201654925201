/** Files go to and from the server over plain HTTP. */
import Papa from 'papaparse';
import { authorization } from './key';
import { Problem, problemIn } from './problems';

type Parameters = Record<string, string> | string[][];

const corpusPath = (corpus: string) => `/corpora/${encodeURIComponent(corpus)}`;

interface Upload {
  corpus: string;
  file: File;
  options: Record<string, string>;
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
}

/** `fetch` cannot tell how far an upload has come, so this uses XMLHttpRequest. */
export function upload<Result>({ corpus, file, options, signal, onProgress }: Upload): Promise<Result> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const query = new URLSearchParams({ filename: file.name, ...options });
    request.open('POST', `${corpusPath(corpus)}/documents?${query}`);
    const headers = { 'content-type': 'application/octet-stream', ...authorization() };
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onloadend = () => {
      if (request.status === 200 && request.response) resolve(request.response);
      else reject(problemIn(request.status, request.response));
    };
    signal?.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}

export function save(name: string, content: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  // The browser needs the address until it has begun to write the file.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves rows that are on the screen. Excel needs the byte order mark to read UTF-8, and must run no cell as a formula. */
export function saveTable(name: string, rows: object[]): void {
  save(`${name}.csv`, new Blob([Papa.BYTE_ORDER_MARK, Papa.unparse(rows, { escapeFormulae: true })]));
}

/** Saves one of a model's files. A link would not do, since it cannot carry the key. */
export async function download(
  corpus: string,
  model: { id: string; name: string },
  file: string,
  query?: Parameters,
) {
  const address = `${corpusPath(corpus)}/models/${model.id}/${file}?${new URLSearchParams(query)}`;
  const response = await fetch(address, { headers: authorization() }).catch(() => undefined);
  if (!response?.ok) throw problemIn(response?.status, await response?.json().catch(() => null));
  const content = await response.blob().catch(() => undefined);
  if (!content) throw new Problem('The download broke off, and nothing was saved.');
  save(`${model.name}-${file}`, content);
}
