// A contest and its announcements, kept up to date.

import {useEffect, useState} from 'preact/hooks';
import type {Client, TopicEvent} from '../../../bridge/web/client';
import {explain} from '../../../bridge/web/shell/explain';
import type {Announcement, Competition} from './shapes';

export interface Followed {
  contest?: Competition;
  error?: string;
  /** Newest first. */
  announcements: Announcement[];
  /** How far the server's clock is ahead of this one. */
  skewMs: number;
  reload: () => void;
}

/** Counts the periods that pass while the page can be seen. */
export function useBeat(periodMs: number | undefined): number {
  const [beat, setBeat] = useState(0);
  useEffect(() => {
    if (periodMs === undefined) return;
    const timer = setInterval(() => document.hidden || setBeat((count) => count + 1), periodMs);
    return () => clearInterval(timer);
  }, [periodMs]);
  return beat;
}

export function useContest(client: Client, id: string | undefined): Followed {
  const [state, setState] = useState<Omit<Followed, 'reload'>>({announcements: [], skewMs: 0});
  const [revision, setRevision] = useState(0);
  const reload = () => setRevision((count) => count + 1);
  const isFound = state.contest !== undefined;

  useEffect(() => {
    if (id === undefined) return;
    client.get<Competition>(`/competitions/${encodeURIComponent(id)}`).then(
      (contest) => {
        const skewMs = Date.parse(contest.readAt ?? '') - Date.now();
        setState((now) => ({...now, contest, skewMs, error: undefined}));
      },
      (error) => setState((now) => ({...now, error: explain(error)})),
    );
  }, [client, id, revision]);

  useEffect(() => {
    if (!isFound) return;
    const subscriptions = [
      client.subscribe<TopicEvent<Competition>>(`competitions/${id}`, {
        // The topic has the public view, which is less than an admin's.
        onEvent: ({data}) =>
          state.contest?.progress
            ? reload()
            : setState((now) => ({...now, contest: {...now.contest, ...data}})),
        onError: (error) => setState((now) => ({...now, error: explain(error)})),
      }),
      client.subscribe<TopicEvent<Announcement>>(`announcements/${id}`, {
        after: 0,
        onEvent: ({data}) =>
          setState((now) => ({...now, announcements: [data, ...now.announcements]})),
      }),
    ];
    return () => subscriptions.forEach((subscription) => subscription.close());
  }, [client, id, isFound]);

  return {...state, reload};
}
