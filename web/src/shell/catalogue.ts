/** What the server holds and is doing. It is polled, so the page also follows what other clients change. */
import { useEffect, useRef } from 'react';
import { refresh } from '../api/client';
import { graphql, type ResultOf } from '../api/graphql';
import { useAnswer } from '../api/hooks';
import { RunningJobFields } from './job-tray';

const POLL_MS = 2000;

const CatalogueQuery = graphql(
  `
    query Catalogue {
      viewer {
        name
        role
      }
      corpora(first: 1000) {
        nodes {
          id
          name
          description
          revision
          documentCount
          createdAt
        }
      }
      running: jobs(unfinished: true, first: 200) {
        totalCount
        nodes {
          ...RunningJobFields
        }
      }
      latest: jobs(first: 1) {
        totalCount
        nodes {
          id
        }
      }
    }
  `,
  [RunningJobFields],
);

export type Catalogue = ResultOf<typeof CatalogueQuery>;
export type Corpus = Catalogue['corpora']['nodes'][number];

/** Changes when documents do, and when a job starts, ends or is deleted. */
const stateOf = ({ corpora, running, latest }: Catalogue) =>
  JSON.stringify([corpora, running.nodes.map(({ id }) => id), running.totalCount, latest]);

export function useCatalogue() {
  const answer = useAnswer(
    CatalogueQuery,
    {},
    { pollInterval: POLL_MS, skipPollAttempt: () => document.hidden },
  );
  const state = answer.data && stateOf(answer.data);
  const shown = useRef(state);
  useEffect(() => {
    if (shown.current && shown.current !== state) void refresh();
    shown.current = state;
  }, [state]);
  return answer;
}
