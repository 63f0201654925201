import type { FormEvent } from 'react';
import { changeKey, storedKey } from '../api/key';
import { valuesOf } from '../components/actions';
import { Input } from '../components/fields';
import { Box } from '../components/panel';
import { useStudy } from '../shell/study';

export function KeyForm() {
  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    changeKey(valuesOf(event.currentTarget)('key'));
  };
  return (
    <form className="form" onSubmit={submit}>
      <Input
        label="API key"
        name="key"
        type="password"
        required
        autoFocus
        pattern="[ -~]+"
        note={
          <>
            Whoever runs the server makes one with <code>latentql keys create</code>. It is kept until this
            tab is closed.
          </>
        }
      />
      <div className="buttons">
        <button>Use this key</button>
        {storedKey() && (
          <button type="button" className="quiet" onClick={() => changeKey(null)}>
            Forget the key
          </button>
        )}
      </div>
    </form>
  );
}

export function Key() {
  const { viewer, canWrite } = useStudy();
  return (
    <div className="pair">
      <Box title={viewer.name ? `You are using the key “${viewer.name}”` : 'This server asks for no key'}>
        <p>
          {canWrite
            ? 'You can read and change everything.'
            : 'You can read and download, but not import, fit or edit.'}
        </p>
        <KeyForm />
      </Box>
    </div>
  );
}
