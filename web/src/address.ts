/** What a screen shows is in its address, #/SCREEN?corpus=…&model=…, so that links, Back and reloading all work. */
import { parsePath, useNavigate, useSearchParams } from 'react-router';

export type Changes = Record<string, string | number | readonly string[] | null | undefined>;

/** The parameters that describe a test of a difference. The report repeats the test that they name. */
const TEST = ['of', 'controls', 'clusterBy', 'reference'];

/** The parameters that go along from screen to screen, as long as the corpus is the same. */
const CARRIED = ['corpus', 'model', 'lambda', ...TEST];

function withChanges(parameters: Iterable<string[]>, changes: Changes): string {
  const kept = [...parameters].filter(([name]) => !(name in changes));
  const given = Object.entries(changes).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value) => (value === '' ? [] : [[name, String(value)]])),
  );
  return new URLSearchParams([...kept, ...given]).toString();
}

export function useAddress() {
  const [parameters] = useSearchParams();
  const navigate = useNavigate();
  return {
    get: (name: string) => parameters.get(name) ?? undefined,
    all: (name: string) => parameters.getAll(name),

    /** A link to a screen. */
    to(screen: string, changes: Changes = {}) {
      const isOtherCorpus = 'corpus' in changes && changes.corpus !== parameters.get('corpus');
      const carried = isOtherCorpus ? [] : [...parameters].filter(([name]) => CARRIED.includes(name));
      return { pathname: `/${screen}`, search: withChanges(carried, changes) };
    },

    /** A link to this screen with other parameters, on the first page of its list unless they say otherwise. */
    here: (changes: Changes) => ({ search: withChanges(parameters, { after: null, ...changes }) }),

    /** Goes where `here` would lead. It reads the address anew, since it may be called long after the render. */
    change(changes: Changes, options?: { replace: boolean }) {
      const { pathname, search } = parsePath(location.hash.slice(1));
      const changed = withChanges(new URLSearchParams(search), { after: null, ...changes });
      void navigate({ pathname, search: changed }, options);
    },
  };
}
