// The admin's table of all pastes.

import {useEffect, useState} from 'preact/hooks';
import {explain} from '../../bridge/web/shell/explain';
import {Failure} from '../../bridge/web/shell/failure';
import type {PageProps} from '../../bridge/web/shell/start-page';
import {download} from '../../bridge/web/shell/transfer';
import {useAction} from '../../bridge/web/shell/use-action';
import {send} from './api';
import {DeleteDialog} from './delete-dialog';

const PAGE_SIZE = 100;
const CSV_PAGE_SIZE = 1_000_000;
const COLUMNS = {shortlink: 'Link', hits: 'Hits', bytes: 'Bytes', created_at: 'Created (UTC)'};

interface Page {
  items: {shortlink: string; hits: number; bytes: number; created_at: string}[];
  total: number;
}

export function Table({account}: PageProps) {
  const [view, setView] = useState({month: '', sort: 'hits', order: 'desc', page: 1});
  const [page, setPage] = useState<Page | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  const [doomed, setDoomed] = useState<string | null>(null);
  const exporting = useAction();
  const total = page?.total ?? 0;
  const pathOf = (page: number) =>
    `/api/v1/stats?${new URLSearchParams({...view, page: `${page}`})}`;

  useEffect(() => {
    let isCurrent = true;
    setFailure(null);
    account.client.get<Page>(pathOf(view.page)).then(
      (found) => isCurrent && setPage(found),
      (error) => isCurrent && setFailure(explain(error)),
    );
    return () => (isCurrent = false);
  }, [view, account.user?.id]);

  function sortBy(sort: string): void {
    const order = view.sort === sort && view.order === 'desc' ? 'asc' : 'desc';
    setView({...view, sort, order, page: 1});
  }

  async function exportCsv(): Promise<void> {
    for (let part = 1; part <= Math.ceil(total / CSV_PAGE_SIZE); part++) {
      const response = await send('GET', `${pathOf(part)}&format=csv`);
      download(part === 1 ? 'pastes.csv' : `pastes-${part}.csv`, await response.blob());
    }
  }

  const error = failure ?? exporting.error;
  const direction = view.order === 'asc' ? 'ascending' : 'descending';
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const turn = (by: number) => setView({...view, page: view.page + by});
  return (
    <main class="paste">
      <header class="paste-bar">
        <h1>All pastes</h1>
        <label>
          Hits in
          <input
            type="month"
            placeholder="YYYY-MM"
            value={view.month}
            onChange={({currentTarget}) => setView({...view, month: currentTarget.value, page: 1})}
          />
        </label>
        <button
          class="button"
          disabled={exporting.busy || total === 0}
          onClick={() => exporting.run(exportCsv)}
        >
          Export CSV
        </button>
      </header>
      <Failure error={error} />
      <div class="paste-table">
        <table>
          <thead>
            <tr>
              {Object.entries(COLUMNS).map(([column, name]) => (
                <th aria-sort={view.sort === column ? direction : undefined}>
                  <button onClick={() => sortBy(column)}>{name}</button>
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {page?.items.map(({shortlink, hits, bytes, created_at}) => (
              <tr key={shortlink}>
                <td>
                  <a href={`/p/${shortlink}`}>
                    <code>{shortlink}</code>
                  </a>
                </td>
                <td>{hits.toLocaleString()}</td>
                <td>{bytes.toLocaleString()}</td>
                <td>{created_at}</td>
                <td>
                  <button aria-label={`Delete ${shortlink}`} onClick={() => setDoomed(shortlink)}>
                    Delete
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <footer class="paste-bar">
        <p class="hint grows">
          {total.toLocaleString()} in all · page {view.page} of {pages.toLocaleString()}
        </p>
        <button class="button" disabled={view.page === 1} onClick={() => turn(-1)}>
          Previous
        </button>
        <button class="button" disabled={view.page >= pages} onClick={() => turn(1)}>
          Next
        </button>
      </footer>
      {doomed && (
        <DeleteDialog
          link={doomed}
          knownToken=""
          onClose={(deleted) => {
            setDoomed(null);
            if (deleted) turn(0);
          }}
        />
      )}
    </main>
  );
}
