import type { ReactNode } from 'react';
import { useAddress } from '../address';

/** A table that scrolls by itself where it does not fit, by keyboard too. */
export function Table({
  label,
  head,
  className,
  children,
}: {
  label: string;
  head: ReactNode;
  className?: string;
  children: ReactNode;
}) {
  return (
    <div className="scroll" role="group" aria-label={label} tabIndex={0}>
      <table className={className}>
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

interface Column {
  title: string;
  /** Whether it holds numbers, which are first shown from the largest down. */
  numeric?: boolean;
}

/** The order of a table, which is kept in the address, and the headings that change it. */
export function useOrder<Name extends string>(columns: Record<Name, Column>, usual: NoInfer<Name>) {
  const { get, change } = useAddress();
  const names = Object.keys(columns) as Name[];
  const order = names.find((name) => name === get('order')) ?? usual;
  const isReversed = get('reversed') !== undefined;
  const descending = Boolean(columns[order].numeric) !== isReversed;
  const sortBy = (name: Name) =>
    change({ order: name, reversed: name === order && !isReversed ? 1 : null }, { replace: true });
  const headings = names.map((name) => (
    <th
      key={name}
      className={columns[name].numeric ? 'number' : undefined}
      aria-sort={name === order ? (descending ? 'descending' : 'ascending') : undefined}
    >
      <button className="link" onClick={() => sortBy(name)}>
        {columns[name].title}
      </button>
    </th>
  ));
  return { order, descending, headings };
}
