import { useAddress } from '../../address';
import { mutate } from '../../api/client';
import { graphql, type ResultOf, type SchemaType } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { isUnfinished, JobFields } from '../../api/jobs';
import { ActionButton, DialogButton } from '../../components/actions';
import { Input, Select } from '../../components/fields';
import { JobState } from '../../components/job-state';
import { Panel } from '../../components/panel';
import { readyAmong, useCorpus } from '../../shell/study';
import { count } from '../../words/format';
import { Quality } from './quality';
import { Suggestions } from './suggestions';

const Taggers = graphql(
  `
    query Taggers($corpus: String!) {
      corpus(name: $corpus) {
        id
        taggers(first: 200) {
          nodes {
            ...JobFields
            name
            stale
            settings
            report {
              documentCount
              tagCount
            }
          }
        }
      }
    }
  `,
  [JobFields],
);

const FitTagger = graphql(`
  mutation FitTagger($input: FitTaggerInput!) {
    fitTagger(input: $input) {
      id
    }
  }
`);

const DeleteTagger = graphql(`
  mutation DeleteTagger($corpus: String!, $name: String!) {
    deleteTagger(corpus: $corpus, name: $name)
  }
`);

type Tagger = NonNullable<ResultOf<typeof Taggers>['corpus']>['taggers']['nodes'][number];

export function Tags() {
  const corpus = useCorpus().name;
  const { get, change } = useAddress();
  const answer = useAnswer(Taggers, { corpus });
  const taggers = answer.data?.corpus?.taggers.nodes ?? [];
  const ready = readyAmong(taggers).filter(({ report }) => report);
  const tagger = ready.find(({ name }) => name === get('tagger')) ?? ready.at(-1);
  const latest = taggers.at(-1);

  const fit = async (name: string, like?: Tagger) => {
    await mutate(FitTagger, {
      input: { ...(like?.settings as Partial<SchemaType<'FitTaggerInput'>>), corpus, name },
    });
    change({ tagger: name }, { replace: true });
  };
  const chooser = (
    <Panel title="Tagger" answer={answer}>
      {() => (
        <div className="form">
          {ready.length > 1 && (
            <Select
              label="Use"
              value={tagger!.name}
              options={ready.map(({ name }) => name)}
              onChange={(name) => change({ tagger: name })}
            />
          )}
          {tagger ? (
            <p>
              “{tagger.name}” learned {count(tagger.report!.tagCount, 'tag')} from{' '}
              {count(tagger.report!.documentCount, 'document')}.
              {tagger.stale && ' The corpus has changed since.'}
            </p>
          ) : (
            <p>This corpus has no tagger yet.</p>
          )}
          {latest && <JobState job={latest} title={`The fit of “${latest.name}”`} />}
          <div className="buttons">
            <ActionButton
              className={tagger ? 'quiet' : 'primary'}
              disabled={isUnfinished(latest)}
              run={() => fit(tagger?.name ?? 'tags', tagger)}
            >
              {tagger ? 'Refit' : 'Fit a tagger'}
            </ActionButton>
            {tagger && (
              <>
                <DialogButton
                  opener="New tagger"
                  submit="Fit"
                  title="Fit another tagger"
                  run={(values) => fit(values('name'))}
                >
                  <Input label="Name" name="name" required />
                </DialogButton>
                <DialogButton
                  submit="Delete"
                  destroys
                  title={`Delete the tagger “${tagger.name}”?`}
                  run={() => mutate(DeleteTagger, { corpus, name: tagger.name })}
                >
                  <p>The documents keep their tags.</p>
                </DialogButton>
              </>
            )}
          </div>
        </div>
      )}
    </Panel>
  );
  return (
    <div className="pair">
      <div className="stack">
        {chooser}
        {tagger && <Quality corpus={corpus} tagger={tagger.name} />}
      </div>
      {tagger && <Suggestions corpus={corpus} tagger={tagger.name} />}
    </div>
  );
}
