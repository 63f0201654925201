import { useEffect, useId, useState, type ComponentProps, type ReactNode } from 'react';
import { useAddress } from '../address';

/** Long enough for the next key of someone who is typing, and too short to be felt as a wait. */
const TYPING_PAUSE_MS = 250;

interface Labelled {
  label: string;
  note?: ReactNode;
}

function Field({ label, note, children }: Labelled & { children(attributes: object): ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': note ? `${id}-note` : undefined })}
      {note && <small id={`${id}-note`}>{note}</small>}
    </div>
  );
}

export function Input({
  label,
  note,
  suggestions,
  ...rest
}: Labelled & ComponentProps<'input'> & { suggestions?: string[] }) {
  const list = useId();
  return (
    <Field label={label} note={note}>
      {(attributes) => (
        <>
          <input {...attributes} list={suggestions && list} {...rest} />
          {suggestions && (
            <datalist id={list}>
              {suggestions.map((value) => (
                <option key={value} value={value} />
              ))}
            </datalist>
          )}
        </>
      )}
    </Field>
  );
}

export const TextArea = ({ label, note, ...rest }: Labelled & ComponentProps<'textarea'>) => (
  <Field label={label} note={note}>
    {(attributes) => <textarea {...attributes} {...rest} />}
  </Field>
);

interface SelectProps extends Labelled, Omit<ComponentProps<'select'>, 'onChange'> {
  /** Each is a value, or a value and its words. */
  options: readonly (string | readonly [string, string])[];
  onChange?(value: string): void;
}

export function Select({ label, note, options, onChange, ...rest }: SelectProps) {
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  return (
    <Field label={label} note={note}>
      {(attributes) => (
        <select {...attributes} {...rest} onChange={({ target }) => onChange?.(target.value)}>
          {pairs.map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export const Tick = ({ children, ...rest }: ComponentProps<'input'>) => (
  <label className="tick">
    <input type="checkbox" {...rest} /> <span>{children}</span>
  </label>
);

/** The list with `item` if it lacks it, and without it if it has it. */
export const toggled = <Item,>(items: readonly Item[], item: Item) =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

/** The props of a text box that follows `value`, and reports what is typed once the typing pauses or the box is left. */
export function useTyping(value: string, onPause: (typed: string) => void) {
  const [typed, setTyped] = useState<string>();
  const report = () => {
    if (typed === undefined) return;
    onPause(typed);
    setTyped(undefined);
  };
  useEffect(() => {
    const timer = setTimeout(report, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return {
    value: typed ?? value,
    onBlur: report,
    onChange: ({ target }: { target: { value: string } }) => setTyped(target.value),
  };
}

/** The props of a text box whose value is a parameter of the address. */
export function useParameter(name: string) {
  const { get, change } = useAddress();
  return useTyping(get(name) ?? '', (typed) => change({ [name]: typed }, { replace: true }));
}
