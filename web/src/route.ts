/** The whole state of a view is in its address: #/VIEW?corpus=…&model=… */
import { useSyncExternalStore } from 'react';

type Changes = Record<string, string | number | undefined>;

function onHashChange(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

function parse(hash: string) {
  const { pathname, searchParams } = new URL(hash.slice(1), 'http://explorer');
  return {
    view: pathname.slice(1),
    parameters: Object.fromEntries(searchParams) as Record<string, string | undefined>,
  };
}

export const useRoute = () => parse(useSyncExternalStore(onHashChange, () => location.hash));

function address(view: string, parameters: Changes): string {
  const given = Object.entries(parameters).flatMap(([name, value]) =>
    value === undefined || value === '' ? [] : [[name, String(value)]],
  );
  return `#/${view}${given.length > 0 ? `?${new URLSearchParams(given)}` : ''}`;
}

/** The address of a view of the present corpus and model. */
export function linkTo(view: string, changes: Changes = {}): string {
  const { corpus, model } = parse(location.hash).parameters;
  return address(view, { corpus, model, ...changes });
}

/** Changes parameters of the present view, without adding to the history. */
export function setParameters(changes: Changes): void {
  const { view, parameters } = parse(location.hash);
  history.replaceState(null, '', address(view, { ...parameters, ...changes }));
  dispatchEvent(new HashChangeEvent('hashchange'));
}
