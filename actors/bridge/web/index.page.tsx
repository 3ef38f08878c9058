// The home page: the services that this server runs.

import {Icon} from './shell/icon';
import {listPages} from './shell/pages';
import {startPage, type PageProps} from './shell/start-page';
import './home.css';

function Home({account}: PageProps) {
  return (
    <main class="home">
      <h1>Odeon</h1>
      <p class="home-lead">One server for live, contended state.</p>
      <ul>
        {listPages(account.info, account.user).map(({name, title, summary}) => (
          <li key={name}>
            <a href={`/app/${name}`}>
              <h2>{title}</h2>
              <Icon name="next" />
              <p>{summary}</p>
            </a>
          </li>
        ))}
      </ul>
      <p class="hint">
        Version {account.info.version}. Your own pages can import the{' '}
        <a href="/app/odeon.js">client library</a>.
      </p>
    </main>
  );
}

void startPage({Content: Home});
