import { useEffect, useState, type FormEvent, type ReactNode } from 'react';
import { useAddress } from '../address';
import { refresh } from '../api/client';
import { Input } from './fields';

/** Puts what is typed into a parameter on Enter, as a step that Back undoes. Enter on the same words searches again. */
export function SearchBox({ name, label, children }: { name: string; label: string; children?: ReactNode }) {
  const { get, change } = useAddress();
  const asked = get(name) ?? '';
  const [typed, setTyped] = useState(asked);
  useEffect(() => setTyped(asked), [asked]);
  const search = (event: FormEvent) => {
    event.preventDefault();
    if (typed === asked) void refresh();
    else change({ [name]: typed });
  };
  return (
    <form className="row search" role="search" onSubmit={search}>
      <Input type="search" label={label} value={typed} onChange={({ target }) => setTyped(target.value)} />
      {children}
      <button>Search</button>
    </form>
  );
}
