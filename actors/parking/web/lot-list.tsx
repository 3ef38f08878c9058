import type {Client} from '../../bridge/web/client';
import {useAction} from '../../bridge/web/shell/use-action';
import {useState} from 'preact/hooks';
import {Failure} from './bookings';
import {availability, freeText, type Lot} from './model';
import type {View} from './use-lots';

const MAX_LISTED = 100;

interface Props {
  client: Client;
  view: View | undefined;
  onSelect: (lotId: string) => void;
  onFit: (places: Pick<Lot, 'lat' | 'lon'>[]) => void;
}

function summary({total, stale}: View): string {
  const count = `${total.toLocaleString()} car ${total === 1 ? 'park' : 'parks'} in view`;
  if (stale) return `${count}; the counts may be out of date`;
  return total > MAX_LISTED ? `${count}; zoom in to see them all` : count;
}

export function LotList({client, view, onSelect, onFit}: Props) {
  const {error, run} = useAction();
  const [isLost, setLost] = useState(false);

  function findNear({coords: {latitude: lat, longitude: lon}}: GeolocationPosition): void {
    setLost(false);
    run(async () => {
      const {items} = await client.get<View>(`/lots?lat=${lat}&lon=${lon}&limit=5&minFree=1`);
      onFit([{lat, lon}, ...items]);
    });
  }

  const lots = [...(view?.items ?? [])].sort((a, b) => a.name.localeCompare(b.name));
  return (
    <>
      <div class="line">
        <p class="hint">{view && summary(view)}</p>
        <button
          class="button"
          onClick={() => navigator.geolocation.getCurrentPosition(findNear, () => setLost(true))}
        >
          Near me
        </button>
      </div>
      <Failure text={isLost ? 'The browser did not say where you are.' : error} />
      <ul class="lots" aria-label="Car parks in view">
        {lots.slice(0, MAX_LISTED).map((lot) => (
          <li key={lot.id}>
            <button class="line" onClick={() => onSelect(lot.id)}>
              <bdi>{lot.name}</bdi>
              <span class={`free ${availability(lot)}`}>{freeText(lot)}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
