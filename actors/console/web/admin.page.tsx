// The operator's page: nodes, shards, live charts and the console.

import {hasRole} from '../../bridge/web/client';
import {Failure} from '../../bridge/web/shell/failure';
import {startPage, type PageProps} from '../../bridge/web/shell/start-page';
import {Charts} from './charts';
import {Nodes, Shards} from './cluster';
import {Terminal} from './terminal';
import {useWatch} from './use-watch';
import './admin.css';

function Dashboard({account}: PageProps) {
  const {cluster, samples, error} = useWatch(account.client);
  return (
    <main class="admin">
      <h1>Admin</h1>
      <Failure error={error} />
      {cluster && (
        <>
          <Nodes cluster={cluster} loads={samples.at(-1)?.loads ?? []} />
          <Charts nodes={cluster.nodes.map(({name}) => name)} samples={samples} />
          <Shards cluster={cluster} />
          <Terminal client={account.client} />
        </>
      )}
    </main>
  );
}

function AdminPage({account}: PageProps) {
  if (hasRole(account.user, 'admin')) return <Dashboard account={account} />;
  return (
    <main class="placeholder">
      <p>
        This page is for admins. <code>odeon token --user NAME --role admin</code> prints a token.
      </p>
      <button class="button primary" onClick={() => account.showSignIn(true)}>
        Sign in with a token
      </button>
    </main>
  );
}

void startPage({title: 'Admin', Content: AdminPage});
