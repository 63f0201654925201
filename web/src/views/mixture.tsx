import { graphql } from '../api/graphql';
import { useQuery } from '../api/hooks';
import { Bars } from '../components/bars';
import { colourOf } from '../components/chart';
import { ParameterBox } from '../components/fields';
import { MarkedText } from '../components/marked-text';
import { Empty, Panel } from '../components/panel';
import { linkTo, useRoute } from '../route';

const Transform = graphql(`
  query Transform($corpus: String!, $model: String!, $text: String!) {
    corpus(name: $corpus) {
      model(name: $model) {
        transform(texts: [$text]) {
          unknownTerms
          topics(first: 6) {
            weight
            topic {
              index
              label
            }
          }
          tokens {
            text
            start
            end
            topic {
              index
            }
          }
        }
      }
    }
  }
`);

export function Mixture(chosen: { corpus: string; model: string }) {
  const { text = '' } = useRoute().parameters;
  const query = useQuery(Transform, { ...chosen, text }, { skip: !text.trim(), delay: 150 });
  return (
    <Panel
      title="A text's mixture"
      query={query}
      controls={<ParameterBox name="text" label="Type or paste any text" rows={5} />}
      hint="Its words are coloured by their likeliest topics."
    >
      {(data) => {
        const [{ topics, tokens, unknownTerms }] = data.corpus!.model!.transform!;
        if (topics.length === 0) return <Empty>The model knows none of these words.</Empty>;
        // Colours go by rank, so the leading topics never share one. Tokens may be of the text before the last key.
        const marks = tokens.flatMap(({ start, end, topic, text: written }) => {
          const rank = topics.findIndex((leading) => leading.topic.index === topic?.index);
          return rank >= 0 && text.startsWith(written, start)
            ? { start, end, colour: colourOf(rank), title: topics[rank].topic.label }
            : [];
        });
        const bars = topics.map(({ weight, topic }, rank) => ({
          label: <a href={linkTo('topics', { topic: topic.index })}>{topic.label}</a>,
          value: weight,
          colour: colourOf(rank),
        }));
        return (
          <div className="pair">
            <div>
              <p className="whole reading">
                <MarkedText text={text} marks={marks} />
              </p>
              {unknownTerms.length > 0 && (
                <p className="note">Not in the vocabulary: {unknownTerms.join(', ')}</p>
              )}
            </div>
            <Bars bars={bars} />
          </div>
        );
      }}
    </Panel>
  );
}
