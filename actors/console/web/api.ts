import type {Client} from '../../bridge/web/client';

export interface Node {
  name: string;
  zone: string;
  roles: string[];
  state: string;
  primaries: number;
  replicas: number;
  pending: number;
}

export interface Cluster {
  nodes: Node[];
  shards: {id: number; epoch: number; primary: string; inSync: string[]}[];
  settled: boolean;
}

/** A row of the command `load`. */
export interface Load {
  node: string;
  connections: number;
  entities: number;
  waiting: number;
  lag: number;
  memoryBytes: number;
  requests: number;
  requestSeconds: number;
  turns: number;
  commits: number;
  eventsSent: number;
}

export interface Said<Row> {
  text: string;
  data: Row[];
}

export function command<Row>(client: Client, line: string): Promise<Said<Row>> {
  return client.post<Said<Row>>('/admin/console', {command: line});
}
