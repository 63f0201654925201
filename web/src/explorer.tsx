import './styles/base.css';
import './styles/layout.css';
import './styles/panels.css';
import './styles/controls.css';
import './styles/data.css';
import { ApolloProvider } from '@apollo/client';
import { createRoot } from 'react-dom/client';
import { HashRouter } from 'react-router';
import { client } from './api/client';
import { Shell } from './shell/shell';

createRoot(document.getElementById('root')!).render(
  <ApolloProvider client={client}>
    {/* Controls take their values from the address, so it has to change at once and not in a transition. */}
    <HashRouter useTransitions={false}>
      <Shell />
    </HashRouter>
  </ApolloProvider>,
);
