/** Forms and buttons that ask the server for something. They wait for it, show its refusal, and respect a read-only key. */
import { useId, useState, type FormEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { useAction, type Work } from '../api/hooks';
import { useStudy } from '../shell/study';
import { Failure } from './notices';

/** The props that turn a button off for a key that cannot do what it would. */
function usePermission(readOnly = false) {
  return useStudy().canWrite || readOnly ? {} : { disabled: true, title: 'Your key can only read.' };
}

interface ButtonProps {
  className?: string;
  disabled?: boolean;
  'aria-label'?: string;
}

export function ActionButton<Outcome>({
  run,
  onDone,
  readOnly,
  ...button
}: Work<Outcome> & ButtonProps & { children: ReactNode }) {
  const { busy, problem, start } = useAction();
  return (
    <>
      <button
        type="button"
        className="quiet"
        aria-disabled={busy}
        onClick={() => start({ run, onDone, readOnly })}
        {...button}
        {...usePermission(readOnly)}
      />
      <Failure problem={problem} />
    </>
  );
}

/** What a form holds: the trimmed text of a field by its name, and `all` for a name that several share. */
export type Values = ((name: string) => string) & { all(name: string): string[] };

export function valuesOf(form: HTMLFormElement): Values {
  const data = new FormData(form);
  const text = (name: string) => String(data.get(name) ?? '').trim();
  return Object.assign(text, { all: (name: string) => data.getAll(name).map(String) });
}

interface FormProps<Outcome> {
  submit: string;
  run(values: Values): Promise<Outcome>;
  onDone?(outcome: Outcome): void;
  /** Why the form cannot be sent just now. */
  obstacle?: string | false;
  /** Whether it takes something away for good. */
  destroys?: boolean;
  /** Shown after the button. */
  beside?: ReactNode;
  children?: ReactNode;
}

export function Form<Outcome>({
  submit,
  run,
  onDone,
  obstacle,
  destroys,
  beside,
  children,
}: FormProps<Outcome>) {
  const { busy, problem, start } = useAction();
  const permission = usePermission();
  const send = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const values = valuesOf(event.currentTarget);
    if (!obstacle) void start({ run: () => run(values), onDone });
  };
  return (
    <form className="form" onSubmit={send}>
      {children}
      <Failure problem={problem}>
        {problem?.code === 'NO_ANSWER' && 'It may have been done all the same.'}
      </Failure>
      <div className="buttons">
        <button
          className={destroys ? 'danger' : undefined}
          aria-disabled={busy || Boolean(obstacle)}
          {...permission}
        >
          {submit}
        </button>
        {beside}
        <span className="note">{permission.title ?? obstacle}</span>
      </div>
    </form>
  );
}

interface DialogProps<Outcome> extends FormProps<Outcome> {
  /** The words on the button that opens it, if not those of `submit`. */
  opener?: string;
  title: string;
  disabled?: boolean;
}

/** A button that opens a form in a dialog, to ask for a name or a confirmation. */
export function DialogButton<Outcome>({ opener, title, disabled, onDone, ...form }: DialogProps<Outcome>) {
  const [isOpen, setOpen] = useState(false);
  const [dialog, setDialog] = useState<HTMLDialogElement | null>(null);
  const id = useId();
  const open = () => {
    flushSync(() => setOpen(true));
    dialog!.showModal();
    // What is typed takes the place of the name that is offered.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  };
  const finish = (outcome: Outcome) => {
    dialog!.close();
    onDone?.(outcome);
  };
  const close = (
    <button type="button" className="quiet" onClick={() => dialog!.close()}>
      Close
    </button>
  );
  return (
    <>
      <button type="button" className="quiet" onClick={open} disabled={disabled} {...usePermission()}>
        {opener ?? form.submit}
      </button>
      <dialog ref={setDialog} aria-labelledby={id} onClose={() => setOpen(false)}>
        {isOpen && (
          <>
            <h2 id={id}>{title}</h2>
            <Form {...form} onDone={finish} beside={close} />
          </>
        )}
      </dialog>
    </>
  );
}
