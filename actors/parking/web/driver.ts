// One user's bookings and notifications, kept current.

import type {Client, Subscription, TopicEvent} from '../../bridge/web/client';
import {explain} from '../../bridge/web/shell/explain';
import {Observable} from '../../bridge/web/shell/observable';
import type {Booking, Notice, Page} from './model';

const KEPT_NOTICES = 50;

/** Each step adds a time, so of two copies of a booking the newer has more fields. */
const progress = (booking: Booking) => Object.keys(booking).length;

export class Driver extends Observable {
  notices: Notice[] = [];
  unread = 0;
  error: string | null = null;
  /** Of the history: undefined before its first page, and null after its last. */
  cursor: Page<Booking>['nextCursor'] | undefined;

  readonly #bookings = new Map<string, Booking>();

  constructor(readonly client: Client) {
    super();
  }

  /** Newest first. */
  get bookings(): Booking[] {
    return [...this.#bookings.values()].sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  }

  /** Returns the function that stops it. */
  start(): () => void {
    const user = this.client.user;
    let subscription: Subscription | undefined;
    let stopped = false;
    const follow = async (userId: string) => {
      const {items} = await this.client.get<Page<Notice>>('/notifications');
      if (stopped) return;
      this.notices = items;
      subscription = this.client.subscribe<TopicEvent<Booking>>(`notifications/${userId}`, {
        after: items[0]?.seq ?? 0,
        onEvent: (notice) => this.#notify(notice),
      });
      await this.loadHistory();
    };
    if (user) {
      follow(user.id).catch((failure) => {
        this.error = explain(failure);
        this.changed();
      });
    }
    return () => {
      stopped = true;
      subscription?.close();
    };
  }

  /** The newest page again, or else the next older one. */
  async loadHistory(older = false): Promise<void> {
    const query = older ? `?cursor=${encodeURIComponent(this.cursor ?? '')}` : '';
    const {items, nextCursor} = await this.client.get<Page<Booking>>(`/bookings${query}`);
    if (older || this.cursor === undefined) this.cursor = nextCursor;
    this.#take(items);
  }

  async book(lotId: string, plate: string): Promise<void> {
    this.#take([await this.client.post<Booking>(`/lots/${lotId}/bookings`, {plate})]);
  }

  async cancel({id}: Booking): Promise<void> {
    this.#take([await this.client.delete<Booking>(`/bookings/${id}`)]);
  }

  markRead(): void {
    this.unread = 0;
    this.changed();
  }

  #notify(notice: Notice): void {
    this.notices = [notice, ...this.notices].slice(0, KEPT_NOTICES);
    this.unread++;
    this.#take([notice.data]);
  }

  #take(bookings: Booking[]): void {
    for (const booking of bookings) {
      const known = this.#bookings.get(booking.id);
      if (!known || progress(booking) >= progress(known)) this.#bookings.set(booking.id, booking);
    }
    this.changed();
  }
}
