import {useState} from 'preact/hooks';

const NOTICE_MS = 1500;

// The clipboard API is missing on plain HTTP, which is how many nodes on a LAN are reached.
async function copy(text: string): Promise<boolean> {
  if (isSecureContext) return navigator.clipboard.writeText(text).then(() => true);
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill, {once: true});
  return document.execCommand('copy');
}

export function CopyButton({label, text}: {label: string; text: string}) {
  const [notice, setNotice] = useState<string | null>(null);
  async function click(): Promise<void> {
    setNotice((await copy(text).catch(() => false)) ? 'Copied' : 'Not copied');
    setTimeout(() => setNotice(null), NOTICE_MS);
  }
  return (
    <button class="button" aria-live="polite" onClick={() => void click()}>
      {notice ?? label}
    </button>
  );
}
