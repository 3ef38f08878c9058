// What the parking routes answer, and how the page words it.

export interface Lot {
  id: string;
  name: string;
  lat: number;
  lon: number;
  capacity: number;
  held: number;
  occupied: number;
  free: number;
  open: boolean;
  updatedAt: string;
}

export const STATUS_WORDS = {
  created: 'Held',
  paid: 'Held and paid',
  arrived: 'Parked',
  completed: 'Completed',
  cancelled: 'Cancelled',
  expired: 'Expired',
  refused: 'Refused',
};

export interface Booking {
  id: string;
  lotId: string;
  lotName: string;
  plate: string;
  status: keyof typeof STATUS_WORDS;
  reason?: string;
  createdAt: string;
  expiresAt?: string;
  paidAt?: string;
  arrivedAt?: string;
  leftAt?: string;
  cancelledAt?: string;
  expiredAt?: string;
}

export interface Notice {
  seq: number;
  type: string;
  data: Booking;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | number | null;
}

export const isHolding = ({status}: Booking) => status === 'created' || status === 'paid';
export const isOpen = (booking: Booking) => isHolding(booking) || booking.status === 'arrived';

/** Also the class that colours it. */
export function availability({open, free, capacity}: Pick<Lot, 'open' | 'free' | 'capacity'>) {
  if (!open || free === 0) return 'none';
  return free * 10 <= capacity ? 'few' : 'plenty';
}

export function freeText({open, free}: Lot): string {
  if (!open) return 'Closed';
  return free === 0 ? 'Full' : `${free.toLocaleString()} free`;
}

/** A code such as `lot_full`, as words. */
export const spelledOut = (code: string) => code.replaceAll('_', ' ');

export function formatTime(time: string): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], {dateStyle: isToday ? undefined : 'medium', timeStyle: 'short'});
}
