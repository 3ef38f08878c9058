// /app/parking?lot=ID

import {useEffect, useLayoutEffect, useMemo, useRef, useState} from 'preact/hooks';
import type {Client} from '../../bridge/web/client';
import {useObserved} from '../../bridge/web/shell/observable';
import {startPage, type PageProps} from '../../bridge/web/shell/start-page';
import {Failure, History, Notices, noticeText} from './bookings';
import {Driver} from './driver';
import {LotDetails} from './lot-details';
import {LotList} from './lot-list';
import {LotMap, type Tiles} from './lot-map';
import {useLot, useView, type View} from './use-lots';
import 'leaflet/dist/leaflet.css';
import './map.css';
import './panel.css';

const TABS = ['Car parks', 'Bookings', 'Notifications'] as const;

const lotInAddress = () => new URLSearchParams(location.search).get('lot');

/** The chosen lot. It is kept in the address, so that it can be linked to and Back works. */
function useSelection(): [string | null, (id: string | null) => void] {
  const [id, setId] = useState(lotInAddress);
  useEffect(() => {
    const follow = () => setId(lotInAddress());
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);
  function select(chosen: string | null): void {
    history.pushState(null, '', chosen === null ? location.pathname : `?lot=${chosen}`);
    setId(chosen);
  }
  return [id, select];
}

function useMap(client: Client, onSelect: (id: string) => void) {
  const container = useRef<HTMLDivElement>(null);
  const [map, setMap] = useState<LotMap>();
  const [bbox, setBbox] = useState<string>();
  useLayoutEffect(() => {
    if (!container.current) return undefined;
    const made = new LotMap(container.current, {onMove: setBbox, onSelect});
    setMap(made);
    // The map is of use without either of these.
    void Promise.allSettled([
      client.get<Tiles>('/parking').then((tiles) => made.addTiles(tiles)),
      client
        .get<View>('/lots?bbox=-180,-90,180,90')
        .then(({items}) => lotInAddress() === null && made.fit(items)),
    ]);
    return () => made.remove();
  }, [client]);
  return {container, map, bbox};
}

function ParkingPage({account}: PageProps) {
  const {client, user} = account;
  const [tab, setTab] = useState<(typeof TABS)[number]>('Car parks');
  const [selectedId, setSelected] = useSelection();
  function select(id: string | null): void {
    setSelected(id);
    setTab('Car parks');
  }

  const driver = useMemo(() => new Driver(client), [client, user?.id]);
  useObserved(driver);
  useEffect(() => driver.start(), [driver]);

  const {container, map, bbox} = useMap(client, select);
  const view = useView(client, bbox);
  const {lot, error} = useLot(client, selectedId);
  useEffect(() => lot && map?.reveal(lot), [map, lot?.id]);
  useEffect(() => {
    const others = view?.items.filter(({id}) => id !== lot?.id) ?? [];
    map?.show(lot ? [lot, ...others] : others, selectedId);
  }, [map, view, lot, selectedId]);

  function content() {
    if (tab !== 'Car parks' && !user) {
      return (
        <button class="button primary" onClick={() => account.showSignIn(true)}>
          Sign in to see yours
        </button>
      );
    }
    if (tab === 'Bookings') return <History driver={driver} onSelect={select} />;
    if (tab === 'Notifications') return <Notices driver={driver} />;
    if (selectedId === null) {
      return <LotList client={client} view={view} onSelect={select} onFit={(at) => map?.fit(at)} />;
    }
    return (
      <>
        <button class="link" onClick={() => select(null)}>
          ← All car parks
        </button>
        <Failure text={error} />
        {lot && <LotDetails key={lot.id} account={account} driver={driver} lot={lot} />}
      </>
    );
  }

  const latest = driver.unread > 0 ? driver.notices[0] : undefined;
  return (
    <main class="parking">
      <aside>
        <div class="tabs">
          {TABS.map((name) => (
            <button key={name} aria-pressed={name === tab} onClick={() => setTab(name)}>
              {name}
              {name === 'Notifications' && latest && <span class="badge">{driver.unread}</span>}
            </button>
          ))}
        </div>
        <div class="panel stack" key={user?.id}>
          <p class="news" role="status">
            {latest && `${noticeText(latest)}: ${latest.data.plate}`}
          </p>
          <Failure text={driver.error} />
          {content()}
        </div>
      </aside>
      <div class="map" ref={container} role="region" aria-label="Map of car parks" />
    </main>
  );
}

void startPage({title: 'Parking', Content: ParkingPage});
