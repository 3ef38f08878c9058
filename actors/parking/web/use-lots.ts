import {useEffect, useState} from 'preact/hooks';
import type {Client, TopicEvent} from '../../bridge/web/client';
import {explain} from '../../bridge/web/shell/explain';
import type {Lot} from './model';

const REFRESH_MS = 1500;

export interface View {
  items: Lot[];
  total: number;
  stale?: boolean;
}

/** The lots in `bbox`, asked for again and again while the page is in sight. */
export function useView(client: Client, bbox: string | undefined): View | undefined {
  const [view, setView] = useState<View>();
  useEffect(() => {
    let timer: number | undefined;
    let current = true;
    async function refresh(): Promise<void> {
      if (bbox && !document.hidden) {
        const found = await client.get<View>(`/lots?bbox=${bbox}`).catch(() => undefined);
        if (current) setView((last) => found ?? (last && {...last, stale: true}));
      }
      if (current) timer = setTimeout(() => void refresh(), REFRESH_MS);
    }
    void refresh();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [client, bbox]);
  return view;
}

/** One lot, as it changes. */
export function useLot(client: Client, id: string | null): {lot?: Lot; error?: string} {
  const [state, setState] = useState<{lot?: Lot; error?: string}>({});
  useEffect(() => {
    setState({});
    if (id === null) return undefined;
    const subscription = client.subscribe<TopicEvent<Lot>>(`lots/${id}`, {
      onEvent: ({data}) => setState({lot: data}),
      onError: (error) => setState({error: explain(error)}),
    });
    return () => subscription.close();
  }, [client, id]);
  return state;
}
