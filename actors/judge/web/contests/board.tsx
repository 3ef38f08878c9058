// The standings, a page at a time, with the user's own row always in sight.

import {useEffect, useState} from 'preact/hooks';
import type {Client} from '../../../bridge/web/client';
import type {Account} from '../../../bridge/web/shell/account';
import {Failure} from '../../../bridge/web/shell/failure';
import {accepted, fetchAsUser} from '../../../bridge/web/shell/transfer';
import {useAction} from '../../../bridge/web/shell/use-action';
import {Pager} from '../pager';
import {useAnswer} from '../use-answer';
import type {Cell, Competition, Leaderboard, Standing} from './shapes';
import {useBeat} from './use-contest';
import {clock, counted, letterOf} from './wording';

const PAGE_SIZE = 50;
const POLL_MS = 5000;
/** In a larger contest, reading again at every push would have all contestants doing so. */
const MOST_TO_FOLLOW = 1000;
/** The server's copy of a page is no older than this. */
const COPY_LIFE_MS = 500;

/** Over HTTP the browser sends the ETag by itself, so a page that has not changed costs little. */
const polling = {
  get: async <Body,>(path: string) =>
    (await accepted(await fetchAsUser('GET', path))).json() as Body,
};

/** Changes when a push has come, and the server's copies have had time to follow it. */
function usePushes(client: Client, id: string, isWanted: boolean): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    if (!isWanted) return;
    let timer: number | undefined;
    let hasMore = false;
    function wait(): void {
      timer = setTimeout(() => {
        setCount((old) => old + 1);
        timer = undefined;
        if (hasMore) wait();
        hasMore = false;
      }, COPY_LIFE_MS);
    }
    const subscription = client.subscribe(`leaderboard/${id}`, {
      onEvent: () => (timer === undefined ? wait() : (hasMore = true)),
    });
    return () => {
      clearTimeout(timer);
      subscription.close();
    };
  }, [client, id, isWanted]);
  return count;
}

function Result({cell: {solved, rejected, pending, timeSeconds = 0}}: {cell: Cell}) {
  const tone = solved ? 'solved' : pending ? 'pending' : rejected ? 'rejected' : '';
  const facts = [
    solved && `Solved at ${clock(timeSeconds)}`,
    rejected && `${rejected} rejected`,
    pending && `${pending} pending`,
  ];
  const description = facts.filter(Boolean).join(', ') || undefined;
  return (
    <td class={`cell ${tone}`} title={description} aria-label={description}>
      {solved ? clock(timeSeconds) : pending > 0 && `? ${pending}`}
      {rejected > 0 && <small>−{rejected}</small>}
    </td>
  );
}

function Row(props: {row: Standing; isOwn: boolean; onJudge?: (row: Standing) => void}) {
  const {row, isOwn, onJudge} = props;
  return (
    <tr class={isOwn ? 'own' : undefined}>
      <td>{row.disqualified ? '–' : row.rank}</td>
      <th scope="row" title={row.userId}>
        <bdi>{row.name}</bdi> {row.disqualified && <span class="chip">disqualified</span>}
      </th>
      <td class="score">{row.solved}</td>
      <td>{row.penaltyMinutes ?? clock(row.timeSeconds)}</td>
      {row.cells.map((cell) => (
        <Result key={cell.problemId} cell={cell} />
      ))}
      {onJudge && (
        <td>
          <button class="tab" onClick={() => onJudge(row)}>
            {row.disqualified ? 'Reinstate' : 'Disqualify'}
          </button>
        </td>
      )}
    </tr>
  );
}

function Heading({contest}: {contest: Competition}) {
  const problems = contest.status === 'upcoming' ? [] : contest.problemTitles;
  return (
    <tr>
      <th>Rank</th>
      <th class="name">Name</th>
      <th>Solved</th>
      <th>{contest.scoring === 'icpc' ? 'Penalty' : 'Time'}</th>
      {problems.map((title, index) => (
        <th key={index} title={title}>
          {letterOf(index)}
        </th>
      ))}
      {contest.progress && <td />}
    </tr>
  );
}

function standingOf(contest: Competition, board: Leaderboard): string {
  if (board.stale) return 'May be out of date';
  if (board.frozen) return 'Frozen: later submissions show as pending';
  if (contest.frozen) return 'Frozen for all but admins';
  if (board.final) return 'Final';
  return contest.status === 'ended' ? 'Not yet final' : '';
}

export function Board({account, contest}: {account: Account; contest: Competition}) {
  const {client, user} = account;
  const [page, setPage] = useState(1);
  const [asPublic, setAsPublic] = useState(false);
  const action = useAction();
  const pushes = usePushes(client, contest.id, contest.contestants <= MOST_TO_FOLLOW);
  const {status, frozen, final, registered} = contest;
  const revision = [
    useBeat(POLL_MS),
    pushes,
    action.busy,
    status,
    frozen,
    final,
    registered,
  ].join();

  const path = `/leaderboard/${contest.id}?cells=true${asPublic ? '&view=public' : ''}`;
  const {body: board, error} = useAnswer<Leaderboard>(
    polling,
    `${path}&limit=${PAGE_SIZE}&page=${page}`,
    revision,
  );
  const ownPath = user && registered && `${path}&limit=1&around=${encodeURIComponent(user.id)}`;
  const mine = useAnswer<Leaderboard>(polling, ownPath || undefined, revision).body;

  function judge({userId, disqualified}: Standing): void {
    const target = `/competitions/${contest.id}/disqualified/${encodeURIComponent(userId)}`;
    action.run(() => client.request(disqualified ? 'DELETE' : 'PUT', target));
  }
  const rowOf = (row: Standing) => (
    <Row
      key={row.userId}
      row={row}
      isOwn={row.userId === user?.id}
      onJudge={contest.progress && judge}
    />
  );
  const ownPage = mine && Math.floor(mine.offset / PAGE_SIZE) + 1;
  const note = board && standingOf(contest, board);
  return (
    <section class="board" aria-label="Leaderboard">
      <header>
        <h2>Leaderboard</h2>
        <span class="hint">{board && counted(board.total, 'contestant')}</span>
        {note && <span class="chip">{note}</span>}
        {contest.progress && frozen && (
          <button class="tab" aria-pressed={asPublic} onClick={() => setAsPublic(!asPublic)}>
            Public view
          </button>
        )}
        {ownPage && ownPage !== page && (
          <button class="tab" onClick={() => setPage(ownPage)}>
            Go to my row
          </button>
        )}
      </header>
      <Failure error={error ?? action.error} />
      <div class="sheet" tabIndex={0}>
        <table>
          <thead>
            <Heading contest={contest} />
            {mine?.items.map(rowOf)}
          </thead>
          <tbody>{board?.items.map(rowOf)}</tbody>
        </table>
      </div>
      <Pager page={page} pages={Math.ceil((board?.total ?? 0) / PAGE_SIZE)} go={setPage} />
    </section>
  );
}
