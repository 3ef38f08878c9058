// The submission whose result is on show, and its progress.

import {useEffect, useState} from 'preact/hooks';
import {OdeonError, type Client, type TopicEvent} from '../../bridge/web/client';
import {explain} from '../../bridge/web/shell/explain';
import type {Check, Submission} from './shapes';

const PENDING_PAUSE_MS = 1000;

export interface Judging {
  check?: Check;
  isTrial?: boolean;
  /** If it was opened from the history. */
  past?: Submission;
  error?: string;
}

export function useJudging(client: Client): [Judging, (judging: Judging) => void] {
  const [judging, setJudging] = useState<Judging>({});
  const [attempt, setAttempt] = useState(0);
  const {check} = judging;
  const followed = check?.status === 'done' ? undefined : check?.id;

  useEffect(() => {
    if (!followed) return;
    let timer: number | undefined;
    const subscription = client.subscribe<TopicEvent & {data: Check}>(`submissions/${followed}`, {
      onEvent: ({data}) =>
        setJudging((now) => (now.check?.id === data.id ? {...now, check: data} : now)),
      onError: (error) => {
        // A pending submission has no topic until its node has passed it on.
        if (error instanceof OdeonError && error.status === 404) {
          timer = setTimeout(() => setAttempt(attempt + 1), PENDING_PAUSE_MS);
        } else {
          setJudging({error: explain(error)});
        }
      },
    });
    return () => {
      clearTimeout(timer);
      subscription.close();
    };
  }, [client, followed, attempt]);

  return [judging, setJudging];
}
