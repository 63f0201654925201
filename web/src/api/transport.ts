/** HTTP and WebSocket to the server that this page came from. */
import { createClient } from 'graphql-ws';

/** The key lasts as long as the tab, and goes with it to the playground. */
export const setKey = (key: string) => sessionStorage.setItem('latentql-key', key);

export function authorization(): Record<string, string> {
  const key = sessionStorage.getItem('latentql-key');
  return key ? { authorization: `Bearer ${key}` } : {};
}

export interface Answer<Data> {
  data?: Data;
  errors?: { message: string; extensions?: { code?: string } }[];
}

export async function post<Data extends Record<string, unknown>>(
  operation: object,
  signal?: AbortSignal,
): Promise<Answer<Data>> {
  const body = JSON.stringify(operation);
  return (
    await fetch('/graphql', {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...authorization() },
      body,
      signal,
    })
  ).json();
}

export function openSocket() {
  return createClient({
    url: `${location.origin.replace('http', 'ws')}/graphql`,
    connectionParams: authorization,
  });
}

export class ApiError extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

export function orThrow<A extends Answer<unknown>>(answer: A): A {
  const [error] = answer.errors ?? [];
  if (error) throw new ApiError(error.message, error.extensions?.code);
  return answer;
}

/** Sends a file to a corpus. `fetch` cannot tell how far an upload has come, so this uses XMLHttpRequest. */
export function upload<Result>(
  corpus: string,
  file: File,
  options: Record<string, string>,
  onProgress?: (fraction: number) => void,
): Promise<Result> {
  return new Promise<Result & Answer<never>>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(
      'POST',
      `/corpora/${encodeURIComponent(corpus)}/documents?${new URLSearchParams({ filename: file.name, ...options })}`,
    );
    const headers = { 'content-type': 'application/octet-stream', ...authorization() };
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onload = () => resolve(request.response);
    request.onerror = () => reject(new ApiError('The upload was cut short, and nothing was imported.'));
    request.send(file);
  }).then(orThrow);
}
