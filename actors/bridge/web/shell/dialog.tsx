import type {ComponentChildren} from 'preact';
import {useLayoutEffect, useRef} from 'preact/hooks';
import {Failure} from './failure';
import {Icon} from './icon';

interface Props {
  title: string;
  error?: string | null;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({title, error, onClose, children}: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing, unlike removal, gives the focus back to where it was.
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={element}
      aria-label={title}
      onCancel={onClose}
      onPointerDown={({target}) => target === element.current && onClose()}
    >
      <div class="dialog-body">
        <header>
          <h2>{title}</h2>
          <button class="icon-button" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        </header>
        {children}
        <Failure error={error} />
      </div>
    </dialog>
  );
}
