// /app/problems, and /app/problems?id=PROBLEM

import {startPage, type PageProps} from '../../bridge/web/shell/start-page';
import {ProblemList} from './problem-list';
import {Workbench} from './workbench';
import './problem-list.css';
import './workbench.css';

const id = new URLSearchParams(location.search).get('id');

function ProblemsPage({account}: PageProps) {
  // Another user starts afresh: no draft and no result carries over.
  const key = account.user?.id;
  if (!id) return <ProblemList key={key} client={account.client} />;
  return <Workbench key={key} account={account} id={id} />;
}

void startPage({title: 'Problems', Content: ProblemsPage});
