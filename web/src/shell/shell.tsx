/** What surrounds every screen: the menu, the choice of corpus and model, and the running jobs. */
import { useReactiveVar } from '@apollo/client';
import { Navigate, Route, Routes } from 'react-router';
import { useAddress } from '../address';
import { reachable } from '../api/client';
import { storedKey } from '../api/key';
import { Empty, Failure } from '../components/notices';
import { KeyForm } from '../screens/key';
import { useCatalogue, type Catalogue } from './catalogue';
import { JobTray } from './job-tray';
import { Menu } from './menu';
import { Page } from './page';
import { SCREENS } from './screens';
import { StudyContext, useStudy, useStudyOf } from './study';
import { TopBar } from './top-bar';

/** Opens the furthest step that has something to show. */
function Start() {
  const { corpora, corpus, isLoaded, model, problem } = useStudy();
  const { to } = useAddress();
  if (corpora.length === 0) return <Navigate replace to={to('import')} />;
  if (corpus && !isLoaded && !problem) return <Empty>Loading…</Empty>;
  return <Navigate replace to={to(model ? 'topics' : 'documents')} />;
}

function Workbench({ catalogue }: { catalogue: Catalogue }) {
  return (
    <StudyContext value={useStudyOf(catalogue)}>
      <div className="workbench">
        <Menu />
        <TopBar />
        <main>
          <Routes>
            {SCREENS.map((screen) => (
              <Route key={screen.path} path={screen.path} element={<Page key={screen.path} {...screen} />} />
            ))}
            <Route path="*" element={<Start />} />
          </Routes>
        </main>
        <JobTray jobs={catalogue.running.nodes} total={catalogue.running.totalCount} />
      </div>
    </StudyContext>
  );
}

function Door() {
  const { data, problem } = useCatalogue();
  if (problem?.code === 'UNAUTHENTICATED')
    return (
      <main className="door panel">
        <h1>This server needs a key</h1>
        {storedKey() && <Failure problem={problem} />}
        <KeyForm />
      </main>
    );
  if (data) return <Workbench catalogue={data} />;
  return <main className="door">{problem ? <Failure problem={problem} /> : <Empty>Loading…</Empty>}</main>;
}

export function Shell() {
  return (
    <>
      <div role="status">
        {!useReactiveVar(reachable) && (
          <p className="away">The server cannot be reached. This page goes on as soon as it is back.</p>
        )}
      </div>
      <Door />
    </>
  );
}
