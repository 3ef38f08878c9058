import {useEffect, useRef, useState} from 'preact/hooks';
import type * as Library from './monaco.library';

interface Props {
  language: string;
  /** The editor owns its text, and takes this only at first and when `revision` changes. */
  code: string;
  revision: number;
  onChange: (code: string) => void;
  onSend: (isTrial: boolean) => void;
}

type Monaco = typeof Library;

async function loadMonaco(): Promise<Monaco> {
  const address = '/app/monaco';
  const link = Object.assign(document.createElement('link'), {rel: 'stylesheet'});
  const styled = new Promise((resolve) => (link.onload = link.onerror = resolve));
  link.href = `${address}.css`;
  document.head.append(link);
  const script = `${address}.js`;
  const monaco = (await import(script)) as Monaco;
  await styled;

  const root = document.documentElement;
  const followTheme = () =>
    monaco.editor.setTheme(root.dataset.theme === 'dark' ? 'vs-dark' : 'vs');
  new MutationObserver(followTheme).observe(root, {attributeFilter: ['data-theme']});
  followTheme();
  return monaco;
}

let loading: Promise<Monaco> | undefined;

export function Editor(props: Props) {
  const place = useRef<HTMLDivElement>(null);
  const editor = useRef<Library.editor.IStandaloneCodeEditor>();
  const latest = useRef(props);
  latest.current = props;
  const [monaco, setMonaco] = useState<Monaco | 'failed'>();

  useEffect(() => void (loading ??= loadMonaco()).then(setMonaco, () => setMonaco('failed')), []);

  useEffect(() => {
    if (typeof monaco !== 'object' || !place.current) return;
    const made = monaco.editor.create(place.current, {
      value: latest.current.code,
      language: props.language,
      ariaLabel: 'Your solution. Press Control+M to let Tab leave the editor.',
      automaticLayout: true,
      acceptSuggestionOnEnter: 'off',
      fontSize: 14,
      lineNumbersMinChars: 3,
      minimap: {enabled: false},
      padding: {top: 12},
      wordWrap: 'on',
      scrollBeyondLastLine: false,
      scrollbar: {alwaysConsumeMouseWheel: false},
    });
    const {KeyCode, KeyMod} = monaco;
    made.addCommand(KeyMod.CtrlCmd | KeyCode.Enter, () => latest.current.onSend(true));
    made.addCommand(KeyMod.CtrlCmd | KeyMod.Shift | KeyCode.Enter, () =>
      latest.current.onSend(false),
    );
    made.onDidChangeModelContent(() => latest.current.onChange(made.getValue()));
    editor.current = made;
    return () => made.dispose();
  }, [monaco, props.language]);

  useEffect(() => {
    const model = editor.current?.getModel();
    const text = latest.current.code;
    if (!model || model.getValue() === text) return;
    editor.current?.pushUndoStop();
    editor.current?.executeEdits(null, [{range: model.getFullModelRange(), text}]);
  }, [props.revision]);

  return (
    <div class="editor" ref={place}>
      {monaco === 'failed' && <p class="error">The editor did not load. Reload the page.</p>}
    </div>
  );
}
