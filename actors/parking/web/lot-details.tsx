import {useState} from 'preact/hooks';
import {hasRole} from '../../bridge/web/client';
import type {Account} from '../../bridge/web/shell/account';
import {useAction} from '../../bridge/web/shell/use-action';
import {BookingCard, Failure} from './bookings';
import type {Driver} from './driver';
import {availability, freeText, isOpen, type Lot} from './model';
import {Operator} from './operator';

interface Props {
  account: Account;
  driver: Driver;
  lot: Lot;
}

function BookingForm({driver, lot}: Omit<Props, 'account'>) {
  const {busy, error, run} = useAction();
  const [typed, setTyped] = useState<string>();
  const plate = typed ?? driver.bookings[0]?.plate ?? '';
  function submit(event: Event): void {
    event.preventDefault();
    if (!busy) run(() => driver.book(lot.id, plate));
  }
  return (
    <>
      <form class="field-row" onSubmit={submit}>
        <label>
          Your plate
          <input
            required
            autocapitalize="characters"
            spellcheck={false}
            placeholder="А 123 ВС 77"
            value={plate}
            onInput={({currentTarget}) => setTyped(currentTarget.value)}
          />
        </label>
        <button class="button primary">Hold a space</button>
      </form>
      <Failure text={error && `Not booked: ${error}`} />
    </>
  );
}

export function LotDetails({account, driver, lot}: Props) {
  const mine = driver.bookings.filter((booking) => booking.lotId === lot.id && isOpen(booking));
  const share = (count: number) => ({width: `${(100 * count) / Math.max(1, lot.capacity)}%`});
  return (
    <>
      <div class="line">
        <h2 dir="auto">{lot.name}</h2>
        <span class={`free ${availability(lot)}`}>{freeText(lot)}</span>
      </div>
      <div class="meter" aria-hidden="true">
        <span class="occupied" style={share(lot.occupied)} />
        <span class="held" style={share(lot.held)} />
      </div>
      <p class="hint">{`${lot.occupied} parked · ${lot.held} held · ${lot.capacity} in all`}</p>
      {account.user ? (
        <BookingForm driver={driver} lot={lot} />
      ) : (
        <button class="button primary" onClick={() => account.showSignIn(true)}>
          Sign in to hold a space
        </button>
      )}
      <ul class="stack" aria-label="Your bookings here">
        {mine.map((booking) => (
          <BookingCard key={booking.id} booking={booking} driver={driver} />
        ))}
      </ul>
      {hasRole(account.user, 'gate', lot.id) && <Operator client={account.client} lot={lot} />}
    </>
  );
}
