import { Link } from 'react-router';
import { useAddress } from '../address';
import { mutate } from '../api/client';
import { graphql } from '../api/graphql';
import { DialogButton } from '../components/actions';
import { Input } from '../components/fields';
import { Empty } from '../components/notices';
import { Box } from '../components/panel';
import type { Corpus } from '../shell/catalogue';
import { useStudy } from '../shell/study';
import { count, localTime } from '../words/format';

const UpdateCorpus = graphql(`
  mutation UpdateCorpus($name: String!, $input: UpdateCorpusInput!) {
    updateCorpus(name: $name, input: $input) {
      id
      name
    }
  }
`);

const DeleteCorpus = graphql(`
  mutation DeleteCorpus($name: String!) {
    deleteCorpus(name: $name)
  }
`);

function CorpusCard({ corpus: { name, description, documentCount, createdAt } }: { corpus: Corpus }) {
  const { get, change, to } = useAddress();
  const isOpen = get('corpus') === name;
  const rename = async (input: { name: string; description: string }) => {
    const { updateCorpus } = await mutate(UpdateCorpus, { name, input });
    if (isOpen) change({ corpus: updateCorpus.name }, { replace: true });
  };
  return (
    <Box title={<Link to={to('', { corpus: name })}>{name}</Link>}>
      {description && <p>{description}</p>}
      <p className="note">
        {count(documentCount, 'document')} · made {localTime(createdAt)}
      </p>
      <div className="buttons">
        <Link className="button quiet" to={to('models', { corpus: name })}>
          Models
        </Link>
        <DialogButton
          submit="Rename"
          title={`Rename “${name}”`}
          run={(values) => rename({ name: values('name'), description: values('description') })}
        >
          <Input label="Name" name="name" required defaultValue={name} />
          <Input label="Description" name="description" defaultValue={description ?? ''} />
        </DialogButton>
        <DialogButton
          submit="Delete"
          destroys
          title={`Delete “${name}”?`}
          run={() => mutate(DeleteCorpus, { name })}
          onDone={() => isOpen && change({ corpus: null, model: null }, { replace: true })}
        >
          <p>
            Its {count(documentCount, 'document')} will be gone for good, with its models, experiments and
            taggers.
          </p>
        </DialogButton>
      </div>
    </Box>
  );
}

export function Corpora() {
  const { corpora } = useStudy();
  const { to } = useAddress();
  if (corpora.length === 0)
    return (
      <Empty>
        There is no corpus yet. <Link to={to('import')}>Import a file</Link> to make one.
      </Empty>
    );
  return (
    <div className="cards">
      {corpora.map((corpus) => (
        <CorpusCard key={corpus.id} corpus={corpus} />
      ))}
    </div>
  );
}
