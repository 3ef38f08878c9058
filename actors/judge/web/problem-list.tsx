import {useEffect, useState} from 'preact/hooks';
import type {Client} from '../../bridge/web/client';
import {Failure} from '../../bridge/web/shell/failure';
import {Pager} from './pager';
import type {ProblemSummary} from './shapes';
import {useAnswer} from './use-answer';

const PAGE_SIZE = 50;
const FILTERS = ['q', 'level', 'tag', 'page'] as const;

type Filters = Record<(typeof FILTERS)[number], string>;

function filtersInAddress(): Filters {
  const query = new URLSearchParams(location.search);
  return Object.fromEntries(FILTERS.map((name) => [name, query.get(name) ?? ''])) as Filters;
}

function Row({problem}: {problem: ProblemSummary}) {
  return (
    <li>
      <a href={`?id=${problem.id}`}>
        <span class="problem-title">{problem.title}</span>
        {problem.hidden && <span class="chip">hidden</span>}
        <span class="problem-tags">{problem.tags.join(' · ')}</span>
        <span class={`level ${problem.level}`}>{problem.level}</span>
      </a>
    </li>
  );
}

export function ProblemList({client}: {client: Client}) {
  const [filters, setFilters] = useState(filtersInAddress);
  const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value));
  const search = query.toString();
  useEffect(() => history.replaceState(null, '', `${location.pathname}?${search}`), [search]);

  const tags = useAnswer<{items: {tag: string}[]}>(client, '/problem-tags').body?.items ?? [];
  const {body, error} = useAnswer<{items: ProblemSummary[]; total: number}>(
    client,
    `/problems?limit=${PAGE_SIZE}&${search}`,
  );
  const bind = (name: keyof Filters) => ({
    value: filters[name],
    onInput: ({currentTarget}: {currentTarget: {value: string}}) =>
      setFilters({...filters, page: '', [name]: currentTarget.value}),
  });

  return (
    <main class="problem-list">
      <header>
        <h1>Problems</h1>
        <span class="hint" role="status">
          {body && `${body.total.toLocaleString()} found`}
        </span>
      </header>
      <form role="search" onSubmit={(event) => event.preventDefault()}>
        <input type="search" aria-label="Search" placeholder="Search" {...bind('q')} />
        <select aria-label="Level" {...bind('level')}>
          <option value="">Any level</option>
          {['easy', 'medium', 'hard'].map((level) => (
            <option key={level}>{level}</option>
          ))}
        </select>
        <select aria-label="Tag" {...bind('tag')}>
          <option value="">Any tag</option>
          {tags.map(({tag}) => (
            <option key={tag}>{tag}</option>
          ))}
        </select>
      </form>
      <Failure error={error} />
      {body?.total === 0 && (
        <p class="hint">
          {search ? 'No problem matches.' : 'An admin adds problems with odeon problem import.'}
        </p>
      )}
      <ul class="card-list">
        {body?.items.map((problem) => (
          <Row key={problem.id} problem={problem} />
        ))}
      </ul>
      <Pager
        page={Number(filters.page || 1)}
        pages={Math.ceil((body?.total ?? 0) / PAGE_SIZE)}
        go={(page) => setFilters({...filters, page: String(page)})}
      />
    </main>
  );
}
