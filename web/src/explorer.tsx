import './explorer.css';
import { useEffect, type FunctionComponent } from 'react';
import { createRoot } from 'react-dom/client';
import { graphql, type ResultOf } from './api/graphql';
import { useAction, useQuery } from './api/hooks';
import { ApiError, setKey } from './api/transport';
import { Field, Form } from './components/fields';
import { Empty, Failure } from './components/panel';
import { linkTo, useRoute } from './route';
import { Documents } from './views/documents';
import { Experiments } from './views/experiments';
import { Fit } from './views/fit';
import { Import } from './views/import';
import { Mixture } from './views/mixture';
import { Search } from './views/search';
import { Tags } from './views/tags';
import { Terms } from './views/terms';
import { Topics } from './views/topics';
import { Vocabulary } from './views/vocabulary';

const Catalogue = graphql(`
  query Catalogue {
    corpora(first: 200) {
      nodes {
        name
        models(status: SUCCEEDED, first: 200) {
          nodes {
            name
            plugin
            topicCount
          }
        }
      }
    }
  }
`);

type Corpus = ResultOf<typeof Catalogue>['corpora']['nodes'][number];

interface View {
  title: string;
  needs?: 'corpus' | 'model';
  Page: FunctionComponent<{ corpus: string; model: string }>;
}

const views: Record<string, View> = {
  topics: { title: 'Topics', needs: 'model', Page: Topics },
  terms: { title: 'Terms', needs: 'model', Page: Terms },
  search: { title: 'Search', needs: 'model', Page: Search },
  mixture: { title: 'Mixture', needs: 'model', Page: Mixture },
  tags: { title: 'Tags', needs: 'corpus', Page: Tags },
  documents: { title: 'Documents', needs: 'corpus', Page: Documents },
  vocabulary: { title: 'Vocabulary', needs: 'corpus', Page: Vocabulary },
  fit: { title: 'Fit', needs: 'corpus', Page: Fit },
  experiments: { title: 'Experiments', needs: 'corpus', Page: Experiments },
  import: { title: 'Import', Page: Import },
};

function KeyForm({ error }: { error: Error }) {
  return (
    <section className="panel narrow">
      <h2>This server needs a key</h2>
      <Form
        action={useAction()}
        submit="Continue"
        onSubmit={async (values) => setKey(String(values.get('key')).trim())}
      >
        <Field label="API key" note={error.message}>
          <input name="key" type="password" required autoFocus pattern="[ -~]+" />
        </Field>
      </Form>
    </section>
  );
}

function Choosers({
  corpora,
  corpus,
  model,
  view,
}: {
  corpora: Corpus[];
  corpus: string;
  model?: string;
  view: string;
}) {
  const models = corpora.find(({ name }) => name === corpus)?.models.nodes ?? [];
  return (
    <>
      <select
        aria-label="Corpus"
        value={corpus}
        onChange={({ target }) => location.assign(linkTo(view, { corpus: target.value, model: undefined }))}
      >
        {corpora.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      {views[view].needs === 'model' && model && (
        <select
          aria-label="Model"
          value={model}
          onChange={({ target }) => location.assign(linkTo(view, { model: target.value }))}
        >
          {models.map(({ name, plugin, topicCount }) => (
            <option key={name} value={name}>
              {name} ({plugin}, {topicCount})
            </option>
          ))}
        </select>
      )}
    </>
  );
}

function Explorer() {
  const route = useRoute();
  const { data, error } = useQuery(Catalogue, {});
  const corpora = data?.corpora.nodes ?? [];
  const corpus: string | undefined = route.parameters.corpus ?? corpora[0]?.name;
  const models = corpora.find(({ name }) => name === corpus)?.models.nodes ?? [];
  // LDA's topics are the easiest to read.
  const model =
    route.parameters.model ?? (models.find(({ plugin }) => plugin === 'lda') ?? models.at(0))?.name;
  const view = Object.hasOwn(views, route.view)
    ? route.view
    : !corpus
      ? 'import'
      : model
        ? 'topics'
        : 'documents';
  const { title, needs, Page } = views[view];
  useEffect(() => void (document.title = `${title} · LatentQL`), [title]);

  // Once a view is shown it is named in the address, so that it stays when the defaults change.
  useEffect(() => {
    if (data && route.view !== view) location.replace(linkTo(view, route.parameters));
  }, [data, route.view]);

  const content = () => {
    if (error)
      return error instanceof ApiError && error.code === 'UNAUTHENTICATED' ? (
        <KeyForm error={error} />
      ) : (
        <Failure error={error} />
      );
    if (!data) return <Empty>Loading…</Empty>;
    if (needs && !corpus)
      return (
        <Empty>
          There is no corpus yet. <a href={linkTo('import')}>Import a file</a> to make one.
        </Empty>
      );
    if (needs === 'model' && !model)
      return (
        <Empty>
          This corpus has no model yet. <a href={linkTo('fit')}>Fit one</a>.
        </Empty>
      );
    return <Page key={needs && `${corpus} ${needs === 'model' && model}`} corpus={corpus} model={model!} />;
  };

  return (
    <>
      <header className="top">
        <h1>
          <a href="#/">LatentQL</a>
        </h1>
        {corpora.length > 0 && needs && <Choosers {...{ corpora, corpus, model, view }} />}
        <a className="aside" href="/graphql">
          Playground
        </a>
        <nav aria-label="Views">
          {Object.entries(views).map(([name, { title }]) => (
            <a key={name} href={linkTo(name)} aria-current={data && name === view ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main>{content()}</main>
    </>
  );
}

createRoot(document.getElementById('root')!).render(<Explorer />);
