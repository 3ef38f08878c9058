// One contest: its clock, announcements, problems and board.

import {useEffect} from 'preact/hooks';
import type {Account} from '../../../bridge/web/shell/account';
import {Failure} from '../../../bridge/web/shell/failure';
import {Board} from './board';
import {Jury} from './jury';
import {Countdown, RegisterButton} from './parts';
import type {Announcement, Competition} from './shapes';
import {useContest} from './use-contest';
import {letterOf, scheduleOf, SCORINGS} from './wording';

function Announcements({all}: {all: Announcement[]}) {
  return (
    <div class="announcements" role="log" aria-label="Announcements" tabIndex={all.length ? 0 : -1}>
      {all.map(({id, message, createdAt}) => (
        <p key={id}>
          <time class="hint">
            {new Date(createdAt).toLocaleTimeString([], {timeStyle: 'short'})}
          </time>
          <span dir="auto">{message}</span>
        </p>
      ))}
    </div>
  );
}

function Problems({contest}: {contest: Competition}) {
  if (contest.status === 'upcoming' && !contest.progress) {
    return <p class="hint">The problems will be here at the start.</p>;
  }
  return (
    <ol class="contest-problems" aria-label="Problems">
      {contest.problems.map((id, index) => (
        <li key={id}>
          <a href={`/app/problems?id=${id}&competition=${contest.id}`}>
            <b>{letterOf(index)}</b> <span dir="auto">{contest.problemTitles[index]}</span>
          </a>
        </li>
      ))}
    </ol>
  );
}

export function Contest({account, id}: {account: Account; id: string}) {
  const {contest, error, announcements, skewMs, reload} = useContest(account.client, id);
  const title = contest?.title;
  useEffect(() => void (title && (document.title = `${title} · Odeon`)), [title]);
  if (!contest) {
    return (
      <main class="placeholder">
        {error && <p role="alert">{error}</p>}
        {error && !account.user && <p>If you were invited, open your sign-in link.</p>}
        {error && <a href="/app/contests">All contests</a>}
      </main>
    );
  }
  return (
    <main class="contests wide">
      <header>
        <div>
          <h1 dir="auto">{contest.title}</h1>
          <p class="hint">
            {scheduleOf(contest)} · {SCORINGS[contest.scoring]}
          </p>
        </div>
        <RegisterButton {...{account, contest}} onDone={reload} />
        {contest.registered && <span class="chip">You are registered</span>}
        <Countdown {...{contest, skewMs}} />
      </header>
      <Failure error={error} />
      <Announcements all={announcements} />
      <Problems contest={contest} />
      {contest.progress && <Jury client={account.client} {...{contest, reload}} />}
      <Board {...{account, contest}} />
    </main>
  );
}
