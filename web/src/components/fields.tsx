import type { FormEvent, ReactNode } from 'react';
import type { useAction } from '../api/hooks';
import { setParameters, useRoute } from '../route';
import { Failure } from './panel';

export function Field({ label, note, children }: { label: string; note?: string; children: ReactNode }) {
  return (
    <label className="field">
      <span>{label}</span>
      {children}
      {note && <small>{note}</small>}
    </label>
  );
}

/** A text box whose value is a parameter of the address. */
export function ParameterBox({ name, label, rows }: { name: string; label: string; rows?: number }) {
  const value = useRoute().parameters[name] ?? '';
  const shared = {
    value,
    placeholder: label,
    'aria-label': label,
    onChange: ({ target }: { target: { value: string } }) =>
      setParameters({ [name]: target.value, after: undefined }),
  };
  return rows ? <textarea rows={rows} {...shared} /> : <input type="search" {...shared} />;
}

interface FormProps {
  action: ReturnType<typeof useAction>;
  submit: string;
  onSubmit(values: FormData): Promise<unknown>;
  children?: ReactNode;
}

export function Form({ action, submit, onSubmit, children }: FormProps) {
  const send = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const values = new FormData(event.currentTarget);
    action.run(() => onSubmit(values));
  };
  return (
    <form onSubmit={send}>
      {children}
      <button disabled={action.busy}>{submit}</button>
      <Failure error={action.error} />
    </form>
  );
}
