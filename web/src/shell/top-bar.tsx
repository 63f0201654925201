import { Link, useLocation, useNavigate } from 'react-router';
import { useAddress } from '../address';
import { Select } from '../components/fields';
import { count } from '../words/format';
import { STATUSES } from '../words/glossary';
import { SCREENS } from './screens';
import { readyAmong, referenceTo, useStudy, type Model } from './study';

function describe(model: Model, ready: Model[]): string {
  if (model.status !== 'SUCCEEDED') return `${model.name} (${STATUSES[model.status].toLowerCase()})`;
  return `${model.name} (${count(model.topicCount!, 'topic')}${ready.includes(model) ? '' : ', an earlier fit'})`;
}

export function TopBar() {
  const { viewer, canWrite, corpora, corpus, isLoaded, models, model } = useStudy();
  const { get, change, to } = useAddress();
  const navigate = useNavigate();
  const path = useLocation().pathname.slice(1);
  const hasCorpus = SCREENS.some((screen) => screen.path === path && screen.needs);
  // A document belongs to one corpus, so another corpus opens on its list.
  const screen = path === 'document' ? 'documents' : path;
  const ready = readyAmong(models);
  const offered = model && !ready.includes(model) ? [...ready, model] : ready;
  return (
    <header className="top-bar">
      {hasCorpus && corpora.length > 0 && (
        <Select
          label="Corpus"
          value={corpus?.name ?? ''}
          options={[
            ...(corpus ? [] : [['', `${get('corpus')} (not found)`] as const]),
            ...corpora.map(({ name }) => name),
          ]}
          onChange={(name) => navigate(to(screen, { corpus: name }))}
        />
      )}
      {hasCorpus && isLoaded && offered.length > 0 && (
        <Select
          label="Model"
          value={model ? referenceTo(model, models) : ''}
          options={[
            ...(model ? [] : [['', `${get('model')} (not found)`] as const]),
            ...offered.map((one) => [referenceTo(one, models), describe(one, ready)] as const),
          ]}
          onChange={(reference) => change({ model: reference, topic: null })}
        />
      )}
      <Link className="note" to={to('key')}>
        {viewer.name ? `Key “${viewer.name}”: ${canWrite ? 'read and write' : 'read only'}` : 'No key needed'}
      </Link>
    </header>
  );
}
