// /app/problems, and /app/problems?id=PROBLEM, perhaps with &competition=CONTEST

import {startPage, type PageProps} from '../../bridge/web/shell/start-page';
import {ProblemList} from './problem-list';
import {Workbench} from './workbench';
import './common.css';
import './problem-list.css';
import './workbench.css';

const query = new URLSearchParams(location.search);
const id = query.get('id');
const competition = query.get('competition') ?? undefined;

function ProblemsPage({account}: PageProps) {
  // Another user starts afresh: no draft and no result carries over.
  const key = account.user?.id;
  if (!id) return <ProblemList key={key} client={account.client} />;
  return <Workbench key={key} {...{account, id, competition}} />;
}

void startPage({title: 'Problems', Content: ProblemsPage});
