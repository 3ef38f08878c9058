// /app/paste is the editor, /p/LINK a paste, and /app/paste?view=table the admin's table.

import {useEffect, useState} from 'preact/hooks';
import {startPage, type PageProps} from '../../bridge/web/shell/start-page';
import type {NewLink} from './api';
import {Editor} from './editor';
import {Table} from './table';
import {Viewer} from './viewer';
import './paste.css';
import './listing.css';

function PastePage({account}: PageProps) {
  const [path, setPath] = useState(location.pathname);
  useEffect(() => addEventListener('popstate', () => setPath(location.pathname)), []);

  // The delete token stays with this entry of the history: it outlives a reload, and no more.
  function open(made: NewLink): void {
    history.pushState(made, '', `/p/${made.shortlink}`);
    setPath(location.pathname);
  }

  const [, link, extension] = /^\/p\/([^./]*)\.?(.*)/.exec(path) ?? [];
  if (link !== undefined) {
    const made = history.state as NewLink | null;
    return <Viewer key={link} account={account} link={link} extension={extension} made={made} />;
  }
  const isTable = new URLSearchParams(location.search).get('view') === 'table';
  return isTable ? <Table account={account} /> : <Editor account={account} onMade={open} />;
}

void startPage({title: 'Pastebin', Content: PastePage});
