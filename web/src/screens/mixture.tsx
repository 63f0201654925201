import { useAddress } from '../address';
import { graphql } from '../api/graphql';
import { useAnswer } from '../api/hooks';

import { colourOf } from '../components/colours';
import { TextArea, useParameter } from '../components/fields';

import { MarkedText } from '../components/marked-text';
import { MixtureBars, MixtureFields } from '../components/mixture-bars';
import { Empty } from '../components/notices';
import { Panel } from '../components/panel';
import { useModel } from '../shell/study';

const Transform = graphql(
  `
    query Transform($model: ID!, $text: String!) {
      model(id: $model) {
        id
        transform(texts: [$text]) {
          unknownTerms
          ...MixtureFields
          tokens {
            text
            start
            end
            topic {
              id
            }
          }
        }
      }
    }
  `,
  [MixtureFields],
);

export function Mixture() {
  const text = useAddress().get('text') ?? '';

  const answer = useAnswer(Transform, { model: useModel().id, text }, { skip: !text.trim() });
  return (
    <Panel
      title="Its topics"
      answer={answer}
      controls={<TextArea label="Type or paste any text" rows={5} {...useParameter('text')} />}
      hint="Its words are coloured by their likeliest topics."
    >
      {({ model }) => {
        const [{ topics, tokens, unknownTerms }] = model.transform!;
        if (topics.length === 0) return <Empty>The model knows none of these words.</Empty>;
        // The tokens may still be those of an older text.
        const marks = tokens.flatMap(({ start, end, topic, text: written }) => {
          const rank = topics.findIndex((leading) => leading.topic.id === topic?.id);
          if (rank < 0 || !text.startsWith(written, start)) return [];
          return {
            start,
            end,
            title: topics[rank].topic.label,
            style: { background: `${colourOf(rank)}44`, borderColor: colourOf(rank) },
          };
        });
        return (
          <div className="pair">
            <div>
              <p className="whole">
                <MarkedText text={text} marks={marks} />
              </p>
              {unknownTerms.length > 0 && (
                <p className="note">Not known to the model: {unknownTerms.join(', ')}</p>
              )}
            </div>
            <MixtureBars topics={topics} />
          </div>
        );
      }}
    </Panel>
  );
}
