// For those with the role `gate`: a lot's cars, holds and log, and buttons that play its barrier.

import {useEffect, useState} from 'preact/hooks';
import type {Client} from '../../bridge/web/client';
import {useAction} from '../../bridge/web/shell/use-action';
import {Countdown, Failure} from './bookings';
import {formatTime, spelledOut, type Lot, type Page} from './model';

const REFRESH_MS = 2000;

interface Car {
  plate: string;
  expiresAt?: string;
  passEndsAt?: string;
  enteredAt?: string;
}

interface LogEntry {
  seq: number;
  at: string;
  type: string;
  detail?: string;
  plate?: string;
}

interface Props {
  client: Client;
  lot: Lot;
}

type Direction = 'car_in' | 'car_out';

function newEventId(): string {
  return `page-${crypto.getRandomValues(new Uint32Array(3)).join('-')}`;
}

/** The first `pages` pages of a list, read again whenever `version` changes and now and then. */
function useList<Item>(client: Client, path: string, version: string) {
  const [list, setList] = useState<Page<Item>>();
  const [pages, setPages] = useState(1);
  useEffect(() => {
    let current = true;
    let timer: number | undefined;
    async function read(): Promise<void> {
      const all = await client.get<Page<Item>>(path);
      for (let page = 1; page < pages && all.nextCursor !== null; page++) {
        const next = await client.get<Page<Item>>(
          `${path}&cursor=${encodeURIComponent(all.nextCursor)}`,
        );
        all.items.push(...next.items);
        all.nextCursor = next.nextCursor;
      }
      if (current) setList(all);
    }
    function refresh(): void {
      const again = () => current && (timer = setTimeout(refresh, REFRESH_MS));
      read().then(again, again);
    }
    refresh();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [client, path, pages, version]);

  const more = list?.nextCursor ? (
    <button class="link" onClick={() => setPages(pages + 1)}>
      Show more
    </button>
  ) : null;
  return {items: list?.items ?? [], more};
}

/** A link cannot carry the token, so the file comes over the socket. */
async function downloadLog({client, lot}: Props): Promise<void> {
  const text = await client.get<string>(`/lots/${lot.id}/events.csv`);
  const href = URL.createObjectURL(new Blob([text], {type: 'text/csv'}));
  Object.assign(document.createElement('a'), {href, download: `${lot.id}-events.csv`}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function CarRow({car, onReport}: {car: Car; onReport: (type: Direction, plate: string) => void}) {
  const heldUntil = car.expiresAt ?? car.passEndsAt;
  const isUnread = car.plate.startsWith('#');
  const plate = isUnread ? '' : car.plate;
  return (
    <li class="line">
      <bdi class="plate">{isUnread ? 'unread' : plate}</bdi>
      <span class="hint grow">
        {car.enteredAt && `since ${formatTime(car.enteredAt)} `}
        {heldUntil && (
          <>
            held for <Countdown until={heldUntil} />
          </>
        )}
      </span>
      <button class="button" onClick={() => onReport(car.enteredAt ? 'car_out' : 'car_in', plate)}>
        {car.enteredAt ? 'Drive out' : 'Drive in'}
      </button>
    </li>
  );
}

function Log({client, lot, version}: Props & {version: string}) {
  const {error, run} = useAction();
  const log = useList<LogEntry>(client, `/lots/${lot.id}/events?pageSize=15`, version);
  return (
    <>
      <div class="line">
        <h3>Log</h3>
        <button class="link" onClick={() => run(() => downloadLog({client, lot}))}>
          Export CSV
        </button>
      </div>
      <Failure text={error} />
      <ol class="log" aria-label="Log">
        {log.items.map(({seq, at, type, plate, detail}) => (
          <li key={seq}>
            <time class="hint">{formatTime(at)}</time>
            <span>
              {spelledOut(type)} <bdi>{plate}</bdi> <bdi class="hint">{detail}</bdi>
            </span>
          </li>
        ))}
      </ol>
      {log.more}
    </>
  );
}

export function Operator({client, lot}: Props) {
  const {error, run} = useAction();
  const [plate, setPlate] = useState('');
  const [answer, setAnswer] = useState('');
  const [actions, setActions] = useState(0);
  // A busy lot changes many times a second, and its lists are read at most once in each.
  const version = `${actions} ${lot.updatedAt.slice(0, 19)}`;
  const cars = useList<Car>(client, `/lots/${lot.id}/cars?`, version);

  function play(work: () => Promise<string>): void {
    run(async () => {
      setAnswer(await work());
      setActions((count) => count + 1);
    });
  }
  const report = (type: Direction, plate: string) =>
    play(async () => {
      const body = {id: newEventId(), type, plate};
      const {status} = await client.request('POST', `/lots/${lot.id}/events`, {body});
      return status === 202 ? 'Kept, until the lot can be reached.' : '';
    });
  const ask = () =>
    play(async () => {
      const path = `/lots/${lot.id}/entry-requests`;
      const {open, reason} = await client.post<{open: boolean; reason: string}>(path, {plate});
      return `The barrier ${open ? 'opens' : 'stays shut'}: ${spelledOut(reason)}.`;
    });

  return (
    <section class="operator stack" aria-label="Operator">
      <h3>Barrier</h3>
      <div class="field-row">
        <label>
          Plate at the barrier
          <input
            spellcheck={false}
            placeholder="Empty for an unreadable one"
            value={plate}
            onInput={({currentTarget}) => setPlate(currentTarget.value)}
          />
        </label>
      </div>
      <div class="line buttons">
        <button class="button" onClick={ask}>
          Ask to enter
        </button>
        <button class="button" onClick={() => report('car_in', plate)}>
          Car in
        </button>
        <button class="button" onClick={() => report('car_out', plate)}>
          Car out
        </button>
      </div>
      <p role="status">{answer}</p>
      <Failure text={error} />
      <h3>Cars and holds</h3>
      {cars.items.length === 0 && <p class="hint">No plate is known to be inside or expected.</p>}
      <ul class="stack" aria-label="Cars and holds">
        {cars.items.map((car) => (
          <CarRow key={car.plate} car={car} onReport={report} />
        ))}
      </ul>
      {cars.more}
      <Log client={client} lot={lot} version={version} />
    </section>
  );
}
