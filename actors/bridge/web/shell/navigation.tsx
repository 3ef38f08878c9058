import type {Account} from './account';
import {Icon} from './icon';
import {listPages} from './pages';
import {toggleTheme} from './theme';

export function Navigation({account}: {account: Account}) {
  const {user} = account;
  return (
    <header class="top-bar">
      <a class="brand" href="/" aria-label="Odeon">
        <img src="/app/icon.svg" alt="" width="26" height="26" />
        <span>Odeon</span>
      </a>
      <nav aria-label="Services">
        {listPages(account.info, user).map(({name, title}) => (
          <a
            key={name}
            href={`/app/${name}`}
            aria-current={location.pathname === `/app/${name}` ? 'page' : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
      <button class="icon-button" aria-label="Switch between light and dark" onClick={toggleTheme}>
        <Icon name="moon" />
      </button>
      {user && (
        <bdi class="user-name" title={user.id}>
          {user.name}
        </bdi>
      )}
      <button class="button" onClick={() => (user ? account.signOut() : account.showSignIn(true))}>
        {user ? 'Sign out' : 'Sign in'}
      </button>
    </header>
  );
}
