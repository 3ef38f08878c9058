import {useEffect, useState} from 'preact/hooks';
import type {Client} from '../../bridge/web/client';
import {explain} from '../../bridge/web/shell/explain';
import {command, type Cluster, type Load} from './api';

const PERIOD_MS = 1000;
export const HISTORY_MS = 120_000;

export interface Sample {
  at: number;
  loads: Load[];
}

interface Watch {
  cluster: Cluster | null;
  /** Oldest first. */
  samples: Sample[];
  error: string | null;
}

/** Asks for the cluster and its load every second, while the page is in view. */
export function useWatch(client: Client): Watch {
  const [watch, setWatch] = useState<Watch>({cluster: null, samples: [], error: null});
  useEffect(() => {
    async function look(): Promise<void> {
      const [cluster, {data}] = await Promise.all([
        client.get<Cluster>('/admin/cluster'),
        command<Load>(client, 'load'),
      ]);
      const at = performance.now();
      setWatch(({samples}) => ({
        cluster,
        samples: [...samples.filter((old) => at - old.at < HISTORY_MS), {at, loads: data}],
        error: null,
      }));
    }

    let isOver = false;
    void (async () => {
      while (!isOver) {
        if (!document.hidden) {
          await look().catch((error) => setWatch((old) => ({...old, error: explain(error)})));
        }
        await new Promise((resolve) => setTimeout(resolve, PERIOD_MS));
      }
    })();
    return () => (isOver = true);
  }, [client]);
  return watch;
}
