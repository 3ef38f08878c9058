// The routes and topics of one video, with their types.

import type {Client, SubscribeOptions, Subscription, TopicEvent} from '../../bridge/web/client';

export const MAX_MESSAGE_CODE_POINTS = 2000;

export interface Comment {
  id: number;
  userId: string;
  name: string;
  message: string;
  createdAt: string;
}

export type CommentEvent =
  | (TopicEvent<Comment | {id: number; deleted: true}> & {type: 'comment'})
  | (TopicEvent<{id: number}> & {type: 'deleted'});

export interface Settings {
  slowSeconds: number;
  closed: boolean;
}

export interface Mute {
  userId: string;
  until?: string;
}

export interface Page<Item, Cursor = number> {
  items: Item[];
  nextCursor: Cursor | null;
  stale?: boolean;
}

export function isVideoId(text: string): boolean {
  return /^[\w.:-]{1,128}$/.test(text);
}

export class Video {
  readonly #path: string;

  constructor(
    private readonly client: Client,
    readonly id: string,
  ) {
    this.#path = `/comments/${id}`;
  }

  /** Newest first, from before `cursor` or from the very newest. */
  before(cursor: number | undefined, pageSize: number): Promise<Page<Comment>> {
    const from = cursor === undefined ? '' : `&cursor=${cursor}`;
    return this.client.get(`${this.#path}?pageSize=${pageSize}${from}`);
  }

  /** Oldest first. */
  since(id: number, pageSize: number): Promise<Page<Comment>> {
    return this.client.get(`${this.#path}?pageSize=${pageSize}&since=${id}`);
  }

  watch(options: SubscribeOptions<CommentEvent>): Subscription {
    return this.client.subscribe(`comments/${this.id}`, options);
  }

  watchViewers(onCount: (count: number) => void): Subscription {
    return this.client.subscribe<TopicEvent<{count: number}>>(`viewers/${this.id}`, {
      onEvent: ({data}) => onCount(data.count),
    });
  }

  watchSettings(onSettings: (settings: Settings) => void): Subscription {
    return this.client.subscribe<TopicEvent<Settings>>(`comment-settings/${this.id}`, {
      onEvent: ({data}) => onSettings(data),
    });
  }

  /** A `pending` comment is held by the node that took it, and reaches the stream later. */
  async post(message: string, idempotencyKey?: string): Promise<'posted' | 'pending'> {
    const reply = await this.client.request('POST', this.#path, {body: {message}, idempotencyKey});
    return reply.status === 202 ? 'pending' : 'posted';
  }

  delete(commentId: number): Promise<void> {
    return this.client.delete(`${this.#path}/${commentId}`);
  }

  changeSettings(change: Partial<Settings>): Promise<Settings> {
    return this.client.put(`${this.#path}/settings`, change);
  }

  /** For good, if `seconds` is absent. */
  mute(userId: string, seconds?: number): Promise<Mute> {
    return this.client.put(`${this.#path}/mutes/${encodeURIComponent(userId)}`, {seconds});
  }

  unmute(userId: string): Promise<void> {
    return this.client.delete(`${this.#path}/mutes/${encodeURIComponent(userId)}`);
  }

  mutes(cursor?: string): Promise<Page<Mute, string>> {
    const query = cursor === undefined ? '' : `?cursor=${encodeURIComponent(cursor)}`;
    return this.client.get(`${this.#path}/mutes${query}`);
  }
}
