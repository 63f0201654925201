import { useNavigate } from 'react-router';
import { useAddress } from '../../address';
import { mutate } from '../../api/client';
import { graphql, type ResultOf, type SchemaType } from '../../api/graphql';
import { DialogButton, type Values } from '../../components/actions';
import { DocumentFields } from '../../components/document-card';
import { Input, TextArea } from '../../components/fields';
import { useCorpus } from '../../shell/study';

export const WholeDocumentFields = graphql(
  `
    fragment WholeDocumentFields on Document {
      ...DocumentFields
      url
      metadata
    }
  `,
  [DocumentFields],
);

const UpdateDocument = graphql(`
  mutation UpdateDocument($corpus: String!, $key: String!, $input: UpdateDocumentInput!) {
    updateDocument(corpus: $corpus, key: $key, input: $input) {
      id
    }
  }
`);

const DeleteDocument = graphql(`
  mutation DeleteDocument($corpus: String!, $key: String!) {
    deleteDocuments(corpus: $corpus, keys: [$key]) {
      deleted
    }
  }
`);

type Document = ResultOf<typeof WholeDocumentFields>;

function parseMetadata(text: string): unknown {
  try {
    return JSON.parse(text || '{}');
  } catch {
    throw new Error('The metadata is not valid JSON. Write it as in {"party": "Green", "rating": 4}.');
  }
}

/** A document as the form's boxes hold it. */
const asTyped = ({ title, text, tags, date, url, metadata }: Document) => ({
  title: title ?? '',
  text,
  tags: tags.join('\n'),
  date: date ?? '',
  url: url ?? '',
  metadata: JSON.stringify(metadata, null, 2),
});

/** Only what the user changed is sent, so a box cannot alter a value merely by holding it. */
function changesIn(values: Values, document: Document): SchemaType<'UpdateDocumentInput'> {
  const parsed = {
    title: () => values('title') || null,
    text: () => values('text'),
    tags: () => values('tags').match(/\S(.*\S)?/g) ?? [],
    date: () => values('date') || null,
    url: () => values('url') || null,
    metadata: () => parseMetadata(values('metadata')),
  };
  const before = asTyped(document);
  const changed = Object.entries(parsed).filter(
    ([name]) => values(name) !== before[name as keyof typeof parsed].replace(/\r\n?/g, '\n').trim(),
  );
  return Object.fromEntries(changed.map(([name, parse]) => [name, parse()]));
}

export function DocumentActions({ document }: { document: Document }) {
  const { to } = useAddress();
  const navigate = useNavigate();
  const place = { corpus: useCorpus().name, key: document.key };
  const typed = asTyped(document);
  const remove = async () => {
    await mutate(DeleteDocument, place);
    await navigate(to('documents'), { replace: true });
  };
  return (
    <div className="buttons">
      <DialogButton
        opener="Edit"
        submit="Save"
        title="Edit the document"
        run={(values) => mutate(UpdateDocument, { ...place, input: changesIn(values, document) })}
      >
        <Input label="Title" name="title" defaultValue={typed.title} />
        <TextArea label="Text" name="text" rows={7} defaultValue={typed.text} />
        <div className="fields">
          <Input
            label="Date"
            name="date"
            defaultValue={typed.date}
            note="As in 2024-03-05. Without a zone it is UTC."
          />
          <Input label="Link" name="url" defaultValue={typed.url} />
          <TextArea label="Tags" name="tags" rows={3} defaultValue={typed.tags} note="One on each line." />
          <TextArea label="Metadata" name="metadata" rows={3} defaultValue={typed.metadata} note="As JSON." />
        </div>
      </DialogButton>
      <DialogButton submit="Delete" destroys title="Delete this document?" run={remove}>
        <p>It will be gone for good. Models keep their topics until they are refitted.</p>
      </DialogButton>
    </div>
  );
}
