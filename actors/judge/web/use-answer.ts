import {useEffect, useState} from 'preact/hooks';
import type {Client} from '../../bridge/web/client';
import {explain} from '../../bridge/web/shell/explain';

export interface Answer<Body> {
  body?: Body;
  error?: string;
}

/** Gets `path` whenever it or `revision` changes. The last body stays until the next has come. */
export function useAnswer<Body>(
  client: Pick<Client, 'get'>,
  path: string | undefined,
  revision?: unknown,
): Answer<Body> {
  const [answer, setAnswer] = useState<Answer<Body>>({});
  useEffect(() => {
    if (path === undefined) return;
    let isCurrent = true;
    client.get<Body>(path).then(
      (body) => isCurrent && setAnswer({body}),
      (error) => isCurrent && setAnswer({error: explain(error)}),
    );
    return () => void (isCurrent = false);
  }, [client, path, revision]);
  return answer;
}
