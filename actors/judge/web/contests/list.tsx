import {useState} from 'preact/hooks';
import {hasRole} from '../../../bridge/web/client';
import type {Account} from '../../../bridge/web/shell/account';
import {Failure} from '../../../bridge/web/shell/failure';
import {Pager} from '../pager';
import {useAnswer} from '../use-answer';
import {ContestForm} from './form';
import type {CompetitionSummary} from './shapes';
import {useBeat} from './use-contest';
import {scheduleOf, STATUSES} from './wording';

const PAGE_SIZE = 50;
const REFRESH_MS = 15_000;

export function ContestList({account}: {account: Account}) {
  const {client, user} = account;
  const [page, setPage] = useState(1);
  const [isMaking, setIsMaking] = useState(false);
  const {body, error} = useAnswer<{items: CompetitionSummary[]; total: number}>(
    client,
    `/competitions?limit=${PAGE_SIZE}&page=${page}`,
    useBeat(REFRESH_MS),
  );
  return (
    <main class="contests">
      <header>
        <h1>Contests</h1>
        {hasRole(user, 'admin') && (
          <button class="button primary" onClick={() => setIsMaking(true)}>
            New contest
          </button>
        )}
      </header>
      <Failure error={error} />
      {body?.total === 0 && (
        <p class="hint">
          {user ? 'There is no contest yet.' : 'There is no public contest. Sign in to see yours.'}
        </p>
      )}
      <ul class="card-list">
        {body?.items.map((contest) => (
          <li key={contest.id}>
            <a href={`?id=${contest.id}`}>
              <strong dir="auto">{contest.title}</strong>
              {contest.rosterOnly && <span class="chip">by invitation</span>}
              <span class={`chip ${contest.status}`}>{STATUSES[contest.status]}</span>
              <span class="hint">{scheduleOf(contest)}</span>
            </a>
          </li>
        ))}
      </ul>
      <Pager {...{page}} pages={Math.ceil((body?.total ?? 0) / PAGE_SIZE)} go={setPage} />
      {isMaking && (
        <ContestForm
          client={client}
          onClose={() => setIsMaking(false)}
          onSaved={(id) => location.assign(`?id=${id}`)}
        />
      )}
    </main>
  );
}
