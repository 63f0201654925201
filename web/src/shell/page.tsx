/** A screen under its title, or else the reason why it cannot be shown. */
import { useEffect, useRef, type ReactNode } from 'react';
import { Link, Navigate } from 'react-router';
import { useAddress } from '../address';
import { JobState } from '../components/job-state';
import { Empty, Failure } from '../components/notices';
import { CrashBarrier } from './crash-barrier';
import type { Screen } from './screens';
import { useStudy } from './study';

function WithCorpus({ children }: { children: ReactNode }) {
  const { corpus, isLoaded, problem } = useStudy();
  const { get, all, here, to } = useAddress();
  const named = get('corpus');
  if (!corpus && named)
    return (
      <Empty>
        There is no corpus named “{named}”. It may have been deleted or renamed.{' '}
        <Link to={to('corpora', { corpus: null })}>See all corpora</Link>.
      </Empty>
    );
  if (!corpus)
    return (
      <Empty>
        There is no corpus yet. <Link to={to('import')}>Import a file</Link> to make one.
      </Empty>
    );
  // A default is written into the address, so that it stays when another corpus comes first.
  if (!named) return <Navigate replace to={here({ corpus: corpus.name, after: all('after') })} />;
  if (!isLoaded) return problem ? <Failure problem={problem} /> : <Empty>Loading…</Empty>;
  return children;
}

function WithModel({ children }: { children: ReactNode }) {
  const { model } = useStudy();
  const { get, all, here, to } = useAddress();
  const named = get('model');
  if (!model && named)
    return (
      <Empty>
        This corpus has no model “{named}”. It may have been deleted or renamed.{' '}
        <Link to={to('models', { model: null })}>See its models</Link>.
      </Empty>
    );
  if (!model)
    return (
      <Empty>
        This corpus has no model yet. <Link to={to('fit')}>Fit one</Link>.
      </Empty>
    );
  if (!named) return <Navigate replace to={here({ model: model.name, after: all('after') })} />;
  if (model.status === 'SUCCEEDED') return children;
  return (
    <div className="panel">
      <JobState job={model} title={`The fit of “${model.name}”`} />
      <p>
        <Link to={to('fit', { job: model.id })}>Go to the fit</Link>, or choose another model above.
      </p>
    </div>
  );
}

export function Page({ title, purpose, needs, Content }: Screen) {
  const { corpus } = useStudy();
  const heading = useRef<HTMLHeadingElement>(null);
  // As after a page load, the keyboard and screen readers go on from the top of the new screen.
  useEffect(() => {
    document.title = `${title} · LatentQL`;
    heading.current!.focus();
    scrollTo(0, 0);
  }, []);
  const content = (
    <CrashBarrier key={needs && corpus?.id}>
      <Content />
    </CrashBarrier>
  );
  return (
    <>
      <header className="heading">
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {purpose && <p>{purpose}</p>}
      </header>
      {needs ? (
        <WithCorpus>{needs === 'model' ? <WithModel>{content}</WithModel> : content}</WithCorpus>
      ) : (
        content
      )}
    </>
  );
}
