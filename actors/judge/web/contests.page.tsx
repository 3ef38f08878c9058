// /app/contests, and /app/contests?id=CONTEST

import {startPage, type PageProps} from '../../bridge/web/shell/start-page';
import {Contest} from './contests/contest';
import {ContestList} from './contests/list';
import './common.css';
import './contests/contests.css';
import './contests/board.css';

const id = new URLSearchParams(location.search).get('id');

function ContestsPage({account}: PageProps) {
  // Another user may see other contests, and another board.
  const key = `${account.user?.id} ${account.user?.roles.join()}`;
  if (!id) return <ContestList key={key} account={account} />;
  return <Contest key={key} account={account} id={id} />;
}

void startPage({title: 'Contests', Content: ContestsPage});
