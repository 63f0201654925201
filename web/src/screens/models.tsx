import { Link } from 'react-router';
import { useAddress } from '../address';
import { mutate } from '../api/client';
import { graphql } from '../api/graphql';
import { DeleteJob } from '../api/jobs';
import { ActionButton, DialogButton } from '../components/actions';
import { Input } from '../components/fields';
import { Empty } from '../components/notices';
import { Box } from '../components/panel';
import { holderOf, referenceTo, useCorpus, useStudy, type Model } from '../shell/study';
import { count, localTime } from '../words/format';
import { methodName, STATUSES } from '../words/glossary';

const RenameModel = graphql(`
  mutation RenameModel($corpus: String!, $name: String!, $to: String!) {
    updateModel(corpus: $corpus, name: $name, input: { name: $to }) {
      id
      name
    }
  }
`);

const DeleteModel = graphql(`
  mutation DeleteModel($corpus: String!, $name: String!) {
    deleteModel(corpus: $corpus, name: $name)
  }
`);

const KeepFit = graphql(`
  mutation KeepFit($id: ID!, $kept: Boolean!) {
    keepJob(id: $id, kept: $kept) {
      id
      kept
    }
  }
`);

function Summary({ model }: { model: Model }) {
  const { id, plugin, status, topicCount, createdAt, stale } = model;
  const { to } = useAddress();
  const { models } = useStudy();
  return (
    <p>
      {status === 'SUCCEEDED' ? (
        <Link to={to('topics', { model: referenceTo(model, models) })}>{count(topicCount!, 'topic')}</Link>
      ) : (
        <strong>{STATUSES[status]}</strong>
      )}{' '}
      <span className="note">
        · {methodName(plugin)} · {localTime(createdAt)}
        {status === 'SUCCEEDED' && stale && ' · the corpus has changed since'} ·{' '}
      </span>
      <Link className="note" to={to('fit', { job: id })}>
        How the fit went
      </Link>
    </p>
  );
}

function OtherFit({ fit }: { fit: Model }) {
  return (
    <li className="spread">
      <Summary model={fit} />
      <div className="buttons">
        {fit.status === 'SUCCEEDED' && (
          <ActionButton run={() => mutate(KeepFit, { id: fit.id, kept: !fit.kept })}>
            {fit.kept ? 'Stop keeping' : 'Keep'}
          </ActionButton>
        )}
        <DialogButton
          opener="Delete this fit"
          submit="Delete"
          destroys
          title={`Delete this fit of “${fit.name}”?`}
          run={() => mutate(DeleteJob, { id: fit.id })}
        >
          <p>The other fits under this name stay.</p>
        </DialogButton>
      </div>
    </li>
  );
}

function ModelCard({ model, others }: { model: Model; others: Model[] }) {
  const { name } = model;
  const corpus = useCorpus().name;
  const { get, change, to } = useAddress();
  const follow = (to: string | null) => get('model') === name && change({ model: to }, { replace: true });
  return (
    <Box title={name}>
      <div className="spread">
        <Summary model={model} />
        <div className="buttons">
          {model.status === 'SUCCEEDED' && (
            <Link className="button quiet" to={to('fit', { from: model.id, job: model.id })}>
              Refit
            </Link>
          )}
          <DialogButton
            submit="Rename"
            title={`Rename “${name}”`}
            run={async (values) =>
              follow((await mutate(RenameModel, { corpus, name, to: values('name') })).updateModel.name)
            }
          >
            <Input label="Name" name="name" required defaultValue={name} />
          </DialogButton>
          <DialogButton
            submit="Delete"
            destroys
            title={`Delete “${name}”?`}
            run={() => mutate(DeleteModel, { corpus, name })}
            onDone={() => follow(null)}
          >
            <p>
              It will be gone for good, with the names of its topics
              {others.length > 0 && ` and ${count(others.length, 'other fit')} under its name`}. The documents
              stay.
            </p>
          </DialogButton>
        </div>
      </div>
      {others.length > 0 && (
        <details>
          <summary>{count(others.length, 'other fit')} under this name</summary>
          <ul className="plain">
            {others.toReversed().map((fit) => (
              <OtherFit key={fit.id} fit={fit} />
            ))}
          </ul>
          <p className="note">
            In time the server removes the oldest fits that nothing uses, unless you keep them.
          </p>
        </details>
      )}
    </Box>
  );
}

export function Models() {
  const { models } = useStudy();
  const { to } = useAddress();
  const holders = models.filter((model) => holderOf(models, model.name) === model);
  if (holders.length === 0)
    return (
      <Empty>
        This corpus has no model yet. <Link to={to('fit')}>Fit one</Link>.
      </Empty>
    );
  return (
    <div className="stack">
      {holders.toReversed().map((model) => (
        <ModelCard
          key={model.id}
          model={model}
          others={models.filter((other) => other.name === model.name && other !== model)}
        />
      ))}
    </div>
  );
}
