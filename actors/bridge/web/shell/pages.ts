// Which pages this server has. The build collects their listings from the NAME.page.json files.

import {hasRole, type User} from '../client';

/** The answer to `GET /info`. */
export interface ServerInfo {
  version: string;
  services: string[];
  guests: boolean;
  origins: string[];
}

export interface Listing {
  name: string;
  title: string;
  summary: string;
  /** Listed only where this service runs. */
  service?: string;
  /** Listed only for users with this role, and after the others. */
  role?: string;
}

declare const PAGES: Listing[];

export function listPages(info: ServerInfo, user: User | null): Listing[] {
  return PAGES.filter(
    ({service, role}) =>
      (service === undefined || info.services.includes(service)) &&
      (role === undefined || hasRole(user, role)),
  ).sort((a, b) => Number(a.role !== undefined) - Number(b.role !== undefined));
}
