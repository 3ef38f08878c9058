import {useEffect, useState} from 'preact/hooks';
import {useAction} from '../../bridge/web/shell/use-action';
import type {Driver} from './driver';
import {formatTime, isHolding, spelledOut, STATUS_WORDS, type Booking, type Notice} from './model';

const STEPS = [
  ['createdAt', 'asked'],
  ['paidAt', 'paid'],
  ['arrivedAt', 'arrived'],
  ['leftAt', 'left'],
  ['cancelledAt', 'cancelled'],
  ['expiredAt', 'expired'],
] as const;

const NOTICE_WORDS: Record<string, string> = {
  booking_paid: 'Your payment has come through',
  booking_arrived: 'Your car has arrived',
  booking_completed: 'Your car has left',
  booking_cancelled: 'An operator cancelled your booking',
  booking_expired: 'Your hold has expired',
};

interface Props {
  driver: Driver;
  onSelect?: (lotId: string) => void;
}

export function Countdown({until}: {until: string}) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.floor((Date.parse(until) - now) / 1000));
  return (
    <span class="countdown" role="timer">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
    </span>
  );
}

function stepsOf(booking: Booking): string[] {
  return STEPS.flatMap(([field, word]) => {
    const time = booking[field];
    return time ? [`${word} ${formatTime(time)}`] : [];
  });
}

export function BookingCard({booking, driver, onSelect}: Props & {booking: Booking}) {
  const {busy, error, run} = useAction();
  const {status, reason, expiresAt} = booking;
  return (
    <li class="card">
      <div class="line">
        <bdi class="plate">{booking.plate}</bdi>
        <span class={`status ${status}`}>
          {STATUS_WORDS[status]}
          {reason && `: ${spelledOut(reason)}`}
        </span>
      </div>
      {onSelect && (
        <button class="link" onClick={() => onSelect(booking.lotId)}>
          <bdi>{booking.lotName}</bdi>
        </button>
      )}
      {isHolding(booking) && expiresAt && (
        <div class="line">
          <span>
            <Countdown until={expiresAt} /> to arrive
          </span>
          <button class="button" disabled={busy} onClick={() => run(() => driver.cancel(booking))}>
            Cancel booking
          </button>
        </div>
      )}
      <p class="hint">{stepsOf(booking).join(' · ')}</p>
      <Failure text={error} />
    </li>
  );
}

export function Failure({text}: {text?: string | null}) {
  return text ? (
    <p class="error" role="alert">
      {text}
    </p>
  ) : null;
}

export function History({driver, onSelect}: Props) {
  const {busy, error, run} = useAction();
  // Refused attempts, and bookings made elsewhere, bring no notification.
  useEffect(() => run(() => driver.loadHistory()), [driver]);
  const {bookings} = driver;
  return (
    <>
      {bookings.length === 0 && !busy && <p class="hint">You have no bookings yet.</p>}
      <ul class="stack" aria-label="Your bookings">
        {bookings.map((booking) => (
          <BookingCard key={booking.id} booking={booking} driver={driver} onSelect={onSelect} />
        ))}
      </ul>
      {driver.cursor && (
        <button class="button" disabled={busy} onClick={() => run(() => driver.loadHistory(true))}>
          Show older
        </button>
      )}
      <Failure text={error} />
    </>
  );
}

export const noticeText = ({type}: Notice) => NOTICE_WORDS[type] ?? spelledOut(type);

export function Notices({driver}: Props) {
  useEffect(() => driver.markRead(), [driver, driver.notices]);
  return (
    <>
      {driver.notices.length === 0 && <p class="hint">Nothing has happened yet.</p>}
      <ul class="stack" aria-label="Your notifications">
        {driver.notices.map((notice) => (
          <li key={notice.seq} class="card">
            <div class="line">
              <strong>{noticeText(notice)}</strong>
              <bdi class="plate">{notice.data.plate}</bdi>
            </div>
            <p class="hint">
              <bdi>{notice.data.lotName}</bdi> · {stepsOf(notice.data).at(-1)}
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}
