// The Leaflet map. Lots that would overlap are drawn as one pin, with the sum of their free spaces.

import * as L from 'leaflet';
import {availability, freeText, type Lot} from './model';

const STREET_ZOOM = 15;
const MAX_ZOOM = 19;
const PIN_SPACING_PX = 64;

export interface Tiles {
  tileUrl?: string;
  tileCredit?: string;
}

interface Listeners {
  /** With the view, as the `bbox` of a query. */
  onMove: (bbox: string) => void;
  onSelect: (lotId: string) => void;
}

function element(className: string, text = ''): HTMLElement {
  return Object.assign(document.createElement('span'), {className, textContent: text});
}

/** Lies under the tiles, so that a map without them still shows where it is and that it moves. */
class Grid extends L.GridLayer {
  protected override createTile(coords: L.Coords): HTMLElement {
    const {lat, lng} = this._map.unproject(coords.scaleBy(this.getTileSize()), coords.z).wrap();
    const digits = Math.max(0, Math.ceil((coords.z - 5) / 3));
    return element('grid-tile', `${lat.toFixed(digits)}°, ${lng.toFixed(digits)}°`);
  }
}

export class LotMap {
  readonly #map: L.Map;
  readonly #listeners: Listeners;
  /** By the ids of their lots. A pin outlives a change of its count, and so keeps the focus. */
  #pins = new Map<string, L.Marker>();

  constructor(container: HTMLElement, listeners: Listeners) {
    this.#listeners = listeners;
    this.#map = L.map(container, {minZoom: 1, maxZoom: MAX_ZOOM, center: [50, 60], zoom: 2});
    this.#map.attributionControl.setPrefix('Leaflet');
    new Grid({zIndex: 0}).addTo(this.#map);
    L.control.scale({imperial: false}).addTo(this.#map);
    this.#map.on('moveend', () => listeners.onMove(this.#bbox()));
    listeners.onMove(this.#bbox());
  }

  addTiles({tileUrl, tileCredit}: Tiles): void {
    // Leaflet takes an attribution as HTML.
    const attribution = element('', tileCredit).innerHTML;
    if (tileUrl) L.tileLayer(tileUrl, {attribution, maxZoom: MAX_ZOOM}).addTo(this.#map);
  }

  remove(): void {
    this.#map.remove();
  }

  /** Brings all of `places` into view, from no nearer than `maxZoom`. */
  fit(places: Pick<Lot, 'lat' | 'lon'>[], maxZoom = STREET_ZOOM): void {
    const first = places[0];
    if (!first) return;
    const points = places.map(({lat, lon}) => L.latLng(lat, copyNear(first.lon, lon)));
    this.#map.fitBounds(L.latLngBounds(points), {padding: [56, 56], maxZoom, animate: false});
  }

  /** Goes to a lot, unless it can already be seen from close by. */
  reveal(lot: Lot): void {
    const isNear = this.#map.getZoom() >= STREET_ZOOM - 4;
    if (!isNear || !this.#map.getBounds().contains(this.#pointOf(lot))) this.fit([lot], 14);
  }

  show(lots: Lot[], selectedId: string | null): void {
    const stale = this.#pins;
    this.#pins = new Map();
    for (const group of this.#groups(lots)) {
      const key = group.map(({id}) => id).join(' ');
      const pin = stale.get(key) ?? this.#newPin(group);
      stale.delete(key);
      this.#pins.set(key, pin);
      pin.setLatLng(this.#pointOf(group[0]));
      paint(pin, group, selectedId);
    }
    for (const pin of stale.values()) pin.remove();
  }

  #groups(lots: Lot[]): [Lot, ...Lot[]][] {
    const groups: {at: L.Point; lots: [Lot, ...Lot[]]}[] = [];
    for (const lot of [...lots].sort((a, b) => (a.id < b.id ? -1 : 1))) {
      const at = this.#map.project(this.#pointOf(lot));
      const near = groups.find((group) => group.at.distanceTo(at) < PIN_SPACING_PX);
      if (near) near.lots.push(lot);
      else groups.push({at, lots: [lot]});
    }
    return groups.map((group) => group.lots);
  }

  #newPin(group: [Lot, ...Lot[]]): L.Marker {
    const icon = L.divIcon({className: 'pin-anchor', html: element('pin'), iconSize: undefined});
    const choose = () => {
      if (group.length === 1) this.#listeners.onSelect(group[0].id);
      else this.fit(group, MAX_ZOOM);
    };
    return L.marker(this.#pointOf(group[0]), {icon})
      .on('click', choose)
      .on('keydown', ({originalEvent: {key}}) => (key === 'Enter' || key === ' ') && choose())
      .addTo(this.#map);
  }

  #pointOf({lat, lon}: Lot): L.LatLng {
    return L.latLng(lat, copyNear(this.#map.getCenter().lng, lon));
  }

  #bbox(): string {
    const view = this.#map.getBounds();
    const isWholeWorld = view.getEast() - view.getWest() >= 360;
    const west = isWholeWorld ? -180 : copyNear(0, view.getWest());
    const east = isWholeWorld ? 180 : copyNear(0, view.getEast());
    return [west, view.getSouth(), east, view.getNorth()].map((edge) => edge.toFixed(5)).join(',');
  }
}

/** The map repeats the world sideways. This is the copy of `lon` that is nearest to `centre`. */
function copyNear(centre: number, lon: number): number {
  return lon + 360 * Math.round((centre - lon) / 360);
}

function paint(pin: L.Marker, group: [Lot, ...Lot[]], selectedId: string | null): void {
  const anchor = pin.getElement();
  const face = anchor?.firstElementChild;
  if (!anchor || !face) return;
  const open = group.filter((lot) => lot.open);
  const sum = (field: 'free' | 'capacity') => open.reduce((total, lot) => total + lot[field], 0);
  const whole = {open: open.length > 0, free: sum('free'), capacity: sum('capacity')};
  face.className = `pin ${availability(whole)}`;
  face.classList.toggle('many', group.length > 1);
  face.classList.toggle(
    'selected',
    group.some(({id}) => id === selectedId),
  );
  face.textContent = whole.open ? whole.free.toLocaleString([], {notation: 'compact'}) : '×';
  anchor.title =
    group.length > 1
      ? `${group.length} car parks: ${whole.free} free`
      : `${group[0].name}: ${freeText(group[0])}`;
  anchor.setAttribute('aria-label', anchor.title);
}
