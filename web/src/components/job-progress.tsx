import { graphql, request } from '../api/graphql';
import { useAction } from '../api/hooks';
import { Failure } from './panel';

const Cancel = graphql(`
  mutation Cancel($id: ID!) {
    cancel(id: $id) {
      id
    }
  }
`);

export function JobProgress({ id, progress }: { id: string; progress: number }) {
  const action = useAction();
  return (
    <div className="controls">
      <progress value={progress} aria-label="Progress" />
      <button className="quiet" onClick={() => action.run(() => request(Cancel, { id }))}>
        Cancel
      </button>
      <Failure error={action.error} />
    </div>
  );
}
