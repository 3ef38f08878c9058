// What the page of a contest and the pages of its problems both show.

import type {Account} from '../../../bridge/web/shell/account';
import {useAction} from '../../../bridge/web/shell/use-action';
import type {Competition} from './shapes';
import {useBeat, type Followed} from './use-contest';
import {clock} from './wording';

export function Countdown({contest, skewMs}: {contest: Competition; skewMs: number}) {
  const {status} = contest;
  useBeat(status === 'ended' ? undefined : 250);
  if (status === 'ended') return <span class="countdown">Ended</span>;
  const until = Date.parse(status === 'upcoming' ? contest.startsAt : contest.endsAt);
  const seconds = Math.max(0, Math.ceil((until - Date.now() - skewMs) / 1000));
  return (
    <span class="countdown" role="timer">
      <span class="hint">{status === 'upcoming' ? 'Starts in' : 'Ends in'}</span> {clock(seconds)}
    </span>
  );
}

export function RegisterButton(props: {
  account: Account;
  contest: Competition;
  onDone: () => void;
}) {
  const {account, contest, onDone} = props;
  const {busy, error, run} = useAction();
  if (contest.registered || contest.status === 'ended') return null;
  const register = () =>
    run(() => account.client.post(`/competitions/${contest.id}/register`).then(onDone));
  return (
    <>
      <button
        class="button primary"
        disabled={busy}
        onClick={() => (account.user ? register() : account.showSignIn(true))}
      >
        {account.user ? 'Register' : 'Sign in to take part'}
      </button>
      {error && (
        <span class="error" role="alert">
          {error}
        </span>
      )}
    </>
  );
}

/** Above the editor, so that someone who is solving a problem misses nothing. */
export function ContestBar({account, followed}: {account: Account; followed: Followed}) {
  const {contest, announcements, skewMs, reload} = followed;
  if (!contest) return null;
  return (
    <aside class="contest-bar" aria-label="Contest">
      <a href={`/app/contests?id=${contest.id}`} dir="auto">
        ← {contest.title}
      </a>
      <p role="status" dir="auto">
        {contest.status === 'ended'
          ? 'What you submit now is practice.'
          : announcements[0]?.message}
      </p>
      <RegisterButton {...{account, contest}} onDone={reload} />
      <Countdown {...{contest, skewMs}} />
    </aside>
  );
}
