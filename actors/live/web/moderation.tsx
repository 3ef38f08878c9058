import {useLayoutEffect, useState} from 'preact/hooks';
import {Dialog} from '../../bridge/web/shell/dialog';
import {useAction, type Action} from '../../bridge/web/shell/use-action';
import type {Mute, Page, Settings, Video} from './video';
import {formatDuration, formatTime} from './wording';

const SLOW_SECONDS = [0, 5, 10, 30, 60, 300];

interface Props {
  video: Video;
  settings: Settings;
  /** A mute has only an id, but the user's name may be known from a comment. */
  nameOf: (userId: string) => string | undefined;
  onClose: () => void;
}

function MutedUsers({video, nameOf, run}: Pick<Props, 'video' | 'nameOf'> & Pick<Action, 'run'>) {
  const [mutes, setMutes] = useState<Page<Mute & {name?: string}, string>>();

  async function load(cursor?: string): Promise<void> {
    const {items, nextCursor} = await video.mutes(cursor);
    const named = items.map((mute) => ({...mute, name: nameOf(mute.userId)}));
    setMutes((known) => ({items: [...(known?.items ?? []), ...named], nextCursor}));
  }

  async function unmute(userId: string): Promise<void> {
    await video.unmute(userId);
    setMutes((known) => known && {...known, items: known.items.filter((m) => m.userId !== userId)});
  }

  useLayoutEffect(() => run(load), [video]);

  const cursor = mutes?.nextCursor;
  return (
    <section class="mutes">
      <h3>Muted users</h3>
      {mutes?.items.length === 0 && <p class="hint">Nobody. Mute a user from their comment.</p>}
      {mutes?.items.map(({userId, name, until}) => (
        <div key={userId} class="setting">
          <p>
            <bdi title={userId}>{name ?? userId}</bdi>
            <span class="hint">{until ? `Until ${formatTime(until)}` : 'For good'}</span>
          </p>
          <button class="button" onClick={() => run(() => unmute(userId))}>
            Unmute
          </button>
        </div>
      ))}
      {cursor && (
        <button class="button" onClick={() => run(() => load(cursor))}>
          Show more
        </button>
      )}
    </section>
  );
}

export function Moderation({video, settings, nameOf, onClose}: Props) {
  const {error, run} = useAction();
  // What was asked for is shown until the stream next speaks, so that controls do not flick back.
  const [asked, setAsked] = useState<Partial<Settings>>({});
  useLayoutEffect(() => setAsked({}), [settings, error]);
  const {slowSeconds, closed} = {...settings, ...asked};

  function change(wanted: Partial<Settings>): void {
    setAsked({...asked, ...wanted});
    run(() => video.changeSettings(wanted));
  }

  const choices = [...new Set([...SLOW_SECONDS, slowSeconds])].sort((a, b) => a - b);
  return (
    <Dialog title="Moderation" error={error} onClose={onClose}>
      <label class="setting">
        <p>
          Slow mode <span class="hint">The wait between one user’s comments</span>
        </p>
        <select
          value={slowSeconds}
          onChange={({currentTarget}) => change({slowSeconds: Number(currentTarget.value)})}
        >
          {choices.map((seconds) => (
            <option key={seconds} value={seconds}>
              {seconds === 0 ? 'Off' : formatDuration(seconds)}
            </option>
          ))}
        </select>
      </label>
      <label class="setting">
        <p>
          Close comments <span class="hint">Only moderators can post</span>
        </p>
        <input
          type="checkbox"
          checked={closed}
          onChange={({currentTarget}) => change({closed: currentTarget.checked})}
        />
      </label>
      <MutedUsers video={video} nameOf={nameOf} run={run} />
    </Dialog>
  );
}
