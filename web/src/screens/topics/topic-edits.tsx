/** Merging, splitting and dropping. Each makes a new model under the same name, so it can be undone. */
import { useState } from 'react';
import { useAddress } from '../../address';
import { mutate } from '../../api/client';
import { graphql, type SchemaType } from '../../api/graphql';
import { DialogButton } from '../../components/actions';
import { Input, Tick, toggled } from '../../components/fields';
import { useCorpus, useModel } from '../../shell/study';
import { matches, type TopicSummary } from './topic-summaries';

const EditTopics = graphql(`
  mutation EditTopics($input: EditTopicsInput!) {
    editTopics(input: $input) {
      id
    }
  }
`);

type Edits = Omit<SchemaType<'EditTopicsInput'>, 'corpus' | 'model'>;

/** Gives the function that starts an edit of the open model. */
function useEditing() {
  const corpus = useCorpus().name;
  const { id, name } = useModel();
  const { change } = useAddress();
  return async (edits: Edits) => {
    await mutate(EditTopics, { input: { corpus, model: id, ...edits } });
    // The topics are numbered anew.
    change({ model: name, topic: null }, { replace: true });
  };
}

function Partners({ topic, topics }: { topic: TopicSummary; topics: TopicSummary[] }) {
  const [sought, setSought] = useState('');
  const [ticked, setTicked] = useState<number[]>([]);
  const distance = ({ position }: TopicSummary) =>
    Math.hypot((position?.x ?? 0) - (topic.position?.x ?? 0), (position?.y ?? 0) - (topic.position?.y ?? 0));
  const offered = topics.filter(
    (other) => other !== topic && (ticked.includes(other.index) || matches(other, sought)),
  );
  return (
    <>
      <Input
        label="Find a topic"
        type="search"
        value={sought}
        onChange={({ target }) => setSought(target.value)}
      />
      <fieldset className="column">
        <legend>
          With <span className="note">nearest first</span>
        </legend>
        {offered
          .toSorted((a, b) => distance(a) - distance(b))
          .map(({ index, label }) => (
            <Tick
              key={index}
              name="with"
              value={index}
              checked={ticked.includes(index)}
              onChange={() => setTicked(toggled(ticked, index))}
            >
              {index}. {label}
            </Tick>
          ))}
      </fieldset>
    </>
  );
}

export function TopicEdits({
  topic,
  topics,
  disabled,
}: {
  topic: TopicSummary;
  topics: TopicSummary[];
  disabled: boolean;
}) {
  const edit = useEditing();
  const { index, label } = topic;
  const merge = (others: number[]) => {
    if (others.length === 0) throw new Error('Tick at least one topic to merge it with.');
    return edit({ merge: [[index, ...others]] });
  };
  return (
    <>
      <DialogButton
        submit="Merge"
        title={`Merge “${label}”`}
        disabled={disabled || topics.length < 2}
        run={(values) => merge(values.all('with').map(Number))}
      >
        <Partners topic={topic} topics={topics} />
      </DialogButton>
      <DialogButton
        submit="Split"
        title={`Split “${label}”`}
        disabled={disabled}
        run={(values) => edit({ split: [{ topic: index, into: Number(values('into')) }] })}
      >
        <Input
          label="Into how many topics"
          name="into"
          type="number"
          min={2}
          required
          defaultValue={2}
          note="They are found in its documents. The other topics stay as they are."
        />
      </DialogButton>
      <DialogButton
        submit="Drop"
        title={`Drop “${label}”?`}
        disabled={disabled || topics.length < 2}
        run={() => edit({ drop: [index] })}
      >
        <p>Its documents go to the other topics. No document is deleted, and you can undo this.</p>
      </DialogButton>
    </>
  );
}

export function ReduceTopics({ topicCount, disabled }: { topicCount: number; disabled: boolean }) {
  const edit = useEditing();
  return (
    <DialogButton
      opener="Fewer topics"
      submit="Merge"
      title="Merge the most similar topics"
      disabled={disabled || topicCount < 2}
      run={(values) => edit({ reduceTo: Number(values('count')) })}
    >
      <Input
        label="Until this many are left"
        name="count"
        type="number"
        min={1}
        max={topicCount - 1}
        required
        defaultValue={Math.ceil(topicCount / 2)}
      />
    </DialogButton>
  );
}
