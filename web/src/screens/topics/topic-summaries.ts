import { graphql, type ResultOf } from '../../api/graphql';
import { TopicName } from '../../components/links';

export const TopicSummaries = graphql(
  `
    query TopicSummaries($model: ID!) {
      model(id: $model) {
        id
        edits
        parent {
          id
          name
        }
        report {
          id
          warnings {
            message
          }
        }
        topics {
          ...TopicName
          automaticLabel
          documentShare
          leadingDocumentCount
          position {
            x
            y
          }
          terms(first: 20) {
            term
            share
            overallShare
          }
        }
      }
    }
  `,
  [TopicName],
);

export type Summaries = ResultOf<typeof TopicSummaries>['model'];
export type TopicSummary = NonNullable<Summaries['topics']>[number];

/** A small topic's ranking runs on into words that it all but never uses. This leaves those out. */
export const ownTerms = <Term extends TopicSummary['terms'][number]>(terms: Term[]) =>
  terms.filter(({ share, overallShare }) => share > overallShare / 10);

const folded = (text: string) => text.normalize('NFKC').toLowerCase().trim();

/** Whether a topic has `sought` as its number, or in its name or leading words. */
export const matches = ({ index, label, terms }: TopicSummary, sought: string) =>
  String(index) === sought.trim() ||
  [label, ...ownTerms(terms).map(({ term }) => term)].some((text) => folded(text).includes(folded(sought)));
