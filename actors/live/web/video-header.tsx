import {useState} from 'preact/hooks';
import {Dialog} from '../../bridge/web/shell/dialog';
import {isEmbedded} from '../../bridge/web/shell/embedder';
import {Icon} from '../../bridge/web/shell/icon';
import {formatCount} from './wording';

/** Leads to the page of another video. */
export function VideoForm() {
  return (
    <form class="field-row" action="/app/live">
      <label>
        Video id
        <input
          name="video"
          required
          autofocus
          autocapitalize="none"
          spellcheck={false}
          pattern="[A-Za-z0-9._:\-]{1,128}"
          title="1 to 128 letters, digits or . _ : -"
        />
      </label>
      <button class="button primary">Open</button>
    </form>
  );
}

interface Props {
  videoId: string;
  connected: boolean;
  viewers: number | null;
  /** Absent unless the user is a moderator. */
  onModerate?: () => void;
}

export function VideoHeader({videoId, connected, viewers, onModerate}: Props) {
  const [choosing, setChoosing] = useState(false);
  return (
    <header class="video-header">
      <h1>
        {isEmbedded ? (
          'Comments'
        ) : (
          <button title="Open another video" onClick={() => setChoosing(true)}>
            {videoId}
          </button>
        )}
      </h1>
      <p class={connected ? 'connection' : 'connection lost'}>
        <span>{connected ? 'Live' : 'Connecting…'}</span>
      </p>
      {viewers !== null && (
        <p class="viewers">
          <Icon name="eye" />
          {formatCount(viewers)} watching
        </p>
      )}
      {onModerate && (
        <button class="icon-button" aria-label="Moderation" title="Moderation" onClick={onModerate}>
          <Icon name="shield" />
        </button>
      )}
      {choosing && (
        <Dialog title="Open another video" onClose={() => setChoosing(false)}>
          <VideoForm />
          <p class="hint">Any id works. There is no step to create a video.</p>
        </Dialog>
      )}
    </header>
  );
}
