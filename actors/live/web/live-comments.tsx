// The comments of one video, as one user sees them.

import {useLayoutEffect, useMemo, useState} from 'preact/hooks';
import {hasRole, OdeonError} from '../../bridge/web/client';
import type {Account} from '../../bridge/web/shell/account';
import {explain} from '../../bridge/web/shell/explain';
import {useObserved} from '../../bridge/web/shell/observable';
import {CommentActions} from './comment-actions';
import {CommentList} from './comment-list';
import {Composer} from './composer';
import {Feed} from './feed';
import {Moderation} from './moderation';
import {Video, type Comment, type Settings} from './video';
import {VideoHeader} from './video-header';
import {formatDuration} from './wording';

function SignInPrompt({account, text}: {account: Account; text: string}) {
  if (!account.offersSignIn) return <p>{text}</p>;
  return (
    <button class="button primary" onClick={() => account.showSignIn(true)}>
      {text}
    </button>
  );
}

function NoComments({account, error}: {account: Account; error: unknown}) {
  const isPrivate = error instanceof OdeonError && error.code === 'token_required';
  return (
    <div class="placeholder">
      {isPrivate && <p>These comments are private.</p>}
      {isPrivate && <SignInPrompt account={account} text="Sign in to read them" />}
      {!isPrivate && error !== null && <p role="alert">{explain(error)}</p>}
    </div>
  );
}

function describe({closed, slowSeconds}: Settings): string {
  if (closed) return 'Closed to all but moderators';
  return slowSeconds > 0 ? `Slow mode: one comment every ${formatDuration(slowSeconds)}` : '';
}

export function LiveComments({account, videoId}: {account: Account; videoId: string}) {
  const {client, user} = account;
  const video = useMemo(() => new Video(client, videoId), [client, videoId]);
  const feed = useMemo(() => new Feed(video), [video]);
  const [selected, setSelected] = useState<Comment | null>(null);
  const [moderating, setModerating] = useState(false);
  useObserved(feed);
  useLayoutEffect(() => {
    void feed.open();
    return () => feed.close();
  }, [feed]);

  const {timeline, settings} = feed;
  const isModerator = hasRole(user, 'moderator', videoId);
  const closed = settings.closed && !isModerator;
  return (
    <main class="live">
      <VideoHeader
        videoId={videoId}
        connected={client.status === 'open' && !feed.paused}
        viewers={feed.viewers}
        onModerate={isModerator ? () => setModerating(true) : undefined}
      />
      {user && !closed && (
        <button
          class="button skip-link"
          onClick={() => document.getElementById('comment-box')?.focus()}
        >
          Skip to the comment box
        </button>
      )}
      {timeline ? (
        <CommentList
          feed={feed}
          timeline={timeline}
          userId={user?.id}
          isModerator={isModerator}
          onSelect={setSelected}
        />
      ) : (
        <NoComments account={account} error={feed.error} />
      )}
      {/* Hidden, not removed, so that a draft outlasts the closing. */}
      <footer hidden={!user || closed}>
        <Composer video={video} hint={describe(settings)} onSend={() => feed.follow()} />
      </footer>
      {timeline && (!user || closed) && (
        <footer class="instead-of-composer">
          {closed ? (
            <p role="status">Comments are closed.</p>
          ) : (
            <SignInPrompt account={account} text="Sign in to comment" />
          )}
        </footer>
      )}
      {selected && (
        <CommentActions
          video={video}
          comment={selected}
          canMute={isModerator && selected.userId !== user?.id}
          onClose={() => setSelected(null)}
        />
      )}
      {moderating && (
        <Moderation
          video={video}
          settings={settings}
          nameOf={(id) => timeline?.rows.find(({userId}) => userId === id)?.name}
          onClose={() => setModerating(false)}
        />
      )}
    </main>
  );
}
