// What every page starts with: the look, the account and the navigation around its own content.

import {render, type FunctionComponent} from 'preact';
import {Account, fetchJson, takeLinkToken} from './account';
import {isEmbedded} from './embedder';
import {explain} from './explain';
import {Icon} from './icon';
import {Navigation} from './navigation';
import {useObserved} from './observable';
import type {ServerInfo} from './pages';
import {SignIn} from './sign-in';
import {startTheme} from './theme';
import './theme.css';
import './controls.css';
import './shell.css';

export interface PageProps {
  account: Account;
}

interface PageOptions {
  title?: string;
  /** Where the client connects, if not plain `/ws`. */
  socketUrl?: string;
  /** Rendered again whenever the user or the connection's status changes. */
  Content: FunctionComponent<PageProps>;
}

function Shell({account, Content}: PageProps & Pick<PageOptions, 'Content'>) {
  useObserved(account);
  return (
    <>
      {!isEmbedded && <Navigation account={account} />}
      {account.notice && (
        <div class="banner" role="alert">
          {account.notice}
          <button class="icon-button" aria-label="Dismiss" onClick={() => account.setNotice(null)}>
            <Icon name="close" />
          </button>
        </div>
      )}
      <Content account={account} />
      {account.signInIsOpen && <SignIn account={account} />}
    </>
  );
}

function Unreachable({error}: {error: unknown}) {
  return (
    <main class="placeholder">
      <p role="alert">{explain(error)}</p>
      <button class="button" onClick={() => location.reload()}>
        Try again
      </button>
    </main>
  );
}

export async function startPage({title, socketUrl, Content}: PageOptions): Promise<void> {
  const linkToken = takeLinkToken();
  startTheme();
  if (title) document.title = `${title} · Odeon`;
  document.body.classList.toggle('embedded', isEmbedded);
  try {
    const account = new Account(await fetchJson<ServerInfo>('/info'), socketUrl);
    await account.followLink(linkToken);
    render(<Shell account={account} Content={Content} />, document.body);
  } catch (error) {
    render(<Unreachable error={error} />, document.body);
  }
}
