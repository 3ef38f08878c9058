// /app/live?video=ID

import {startPage, type PageProps} from '../../bridge/web/shell/start-page';
import {LiveComments} from './live-comments';
import {isVideoId} from './video';
import {VideoForm} from './video-header';
import './live.css';
import './comments.css';

const videoId = new URLSearchParams(location.search).get('video') || 'demo';

function LivePage({account}: PageProps) {
  // Another user starts afresh: no draft and no private comment carries over.
  return <LiveComments key={account.user?.id} account={account} videoId={videoId} />;
}

function BadVideoId() {
  return (
    <main class="placeholder">
      <p role="alert">A video’s id is 1 to 128 letters, digits or . _ : -</p>
      <VideoForm />
    </main>
  );
}

void startPage(
  isVideoId(videoId)
    ? {title: videoId, socketUrl: `/ws?video=${videoId}`, Content: LivePage}
    : {title: 'Live comments', Content: BadVideoId},
);
