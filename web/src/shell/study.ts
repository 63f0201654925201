/** The corpus and the model that the address names, for every screen to work on. */
import { createContext, use } from 'react';
import { useAddress } from '../address';
import { graphql, type ResultOf } from '../api/graphql';
import { useAnswer } from '../api/hooks';
import { JobFields } from '../api/jobs';
import { inUsualOrder } from '../words/glossary';
import type { Catalogue } from './catalogue';

const Models = graphql(
  `
    query Models($corpus: String!) {
      corpus(name: $corpus) {
        id
        models(first: 2000, includeReplaced: true) {
          nodes {
            ...JobFields
            name
            plugin
            topicCount
            stale
            kept
          }
        }
      }
      plugins {
        name
        description
        probabilistic
        options
      }
      encoders {
        name
      }
    }
  `,
  [JobFields],
);

export type Model = NonNullable<ResultOf<typeof Models>['corpus']>['models']['nodes'][number];
export type Plugin = ResultOf<typeof Models>['plugins'][number];

/** As on the server, a name stands for the latest job that has succeeded under it, or else for the latest. */
export function holderOf<Job extends Pick<Model, 'name' | 'status'>>(
  jobs: Job[],
  name?: string,
): Job | undefined {
  const named = jobs.filter((job) => job.name === name);
  return named.findLast(({ status }) => status === 'SUCCEEDED') ?? named.at(-1);
}

/** The jobs that are ready, and that still have their names. */
export const readyAmong = <Job extends Pick<Model, 'name' | 'status'>>(jobs: Job[]) =>
  jobs.filter((job) => job.status === 'SUCCEEDED' && holderOf(jobs, job.name) === job);

/** A model in the address: by name, which follows refits, unless it has given its name up. */
export const referenceTo = (model: Pick<Model, 'id' | 'name'>, models: Model[]) =>
  holderOf(models, model.name)?.id === model.id ? model.name : model.id;

function chooseModel(models: Model[], reference?: string): Model | undefined {
  if (reference) return models.find(({ id }) => id === reference) ?? holderOf(models, reference);
  const ready = readyAmong(models);
  // LDA's topics are the easiest to read.
  return ready.find(({ plugin }) => plugin === 'lda') ?? ready.at(0);
}

export function useStudyOf(catalogue: Catalogue) {
  const address = useAddress();
  const corpora = catalogue.corpora.nodes;
  const corpusName = address.get('corpus') ?? corpora.at(0)?.name;
  const corpus = corpora.find(({ name }) => name === corpusName);
  const { data, problem } = useAnswer(Models, { corpus: corpusName! }, { skip: !corpus });
  const isLoaded = data !== undefined && data.corpus?.id === corpus?.id;
  const models = isLoaded ? data.corpus!.models.nodes : [];
  return {
    viewer: catalogue.viewer,
    canWrite: catalogue.viewer.role !== 'read',
    corpora,
    corpus,
    isLoaded,
    problem,
    plugins: inUsualOrder(data?.plugins ?? []),
    encoders: data?.encoders.map(({ name }) => name) ?? [],
    models,
    model: chooseModel(models, address.get('model')),
  };
}

export const StudyContext = createContext<ReturnType<typeof useStudyOf> | null>(null);

export const useStudy = () => use(StudyContext)!;

/** For screens that need a corpus, which are not shown without one. */
export const useCorpus = () => useStudy().corpus!;

/** For screens that need a fitted model, which are not shown without one. */
export function useModel() {
  const { model, models, plugins } = useStudy();
  return {
    ...model!,
    /** Whether its weights are shares of a whole, and not coordinates. */
    hasShares: plugins.find(({ name }) => name === model!.plugin)?.probabilistic ?? false,
    isReplaced: holderOf(models, model!.name) !== model,
  };
}
