// One problem: its statement and past submissions, beside the editor and the result.

import {useEffect, useState} from 'preact/hooks';
import type {Account} from '../../bridge/web/shell/account';
import {recall, remember} from '../../bridge/web/shell/preferences';
import {useAction} from '../../bridge/web/shell/use-action';
import {Console} from './console';
import {ContestBar} from './contests/parts';
import {useContest} from './contests/use-contest';
import {Editor} from './editor';
import {History} from './history';
import type {Check, Language, Problem, Submission} from './shapes';
import {Statement} from './statement';
import {useAnswer} from './use-answer';
import {useDraft} from './use-draft';
import {useJudging} from './use-judging';

interface Props {
  account: Account;
  id: string;
  /** The contest to submit through. */
  competition?: string;
}

export function Workbench(props: Props) {
  const {client} = props.account;
  const path = `/problems/${encodeURIComponent(props.id)}`;
  const {body: problem, error} = useAnswer<Problem>(client, `${path}?samples=text`);
  const offered = useAnswer<{items: Language[]}>(client, '/languages');
  useEffect(() => void (problem && (document.title = `${problem.title} · Odeon`)), [problem]);
  const competition = props.competition ?? problem?.competitionId;
  const followed = useContest(client, competition);
  const isOver = followed.contest?.status === 'ended';
  if (!problem || !(offered.body ?? offered.error)) {
    return (
      <main class="placeholder">
        {error && <p role="alert">{error}</p>}
        {error && <a href="/app/problems">All problems</a>}
      </main>
    );
  }
  const languages = offered.body?.items.filter(({id}) => problem.languages.includes(id)) ?? [];
  return (
    <>
      <ContestBar account={props.account} followed={followed} />
      <Bench {...props} {...{problem, languages}} competition={isOver ? undefined : competition} />
    </>
  );
}

function useLanguage(languages: Language[]): [string, (language: string) => void] {
  const [wanted, setWanted] = useState(recall('odeon.language'));
  const has = (wish: string | null) => languages.find(({id}) => id === wish)?.id;
  function choose(language: string): void {
    remember('odeon.language', language);
    setWanted(language);
  }
  return [has(wanted) ?? has('python') ?? languages[0]?.id ?? 'python', choose];
}

function Reading(props: {
  account: Account;
  problem: Problem;
  latest?: Check;
  onOpen: (id: string) => void;
}) {
  const {account, problem, latest} = props;
  const [showsHistory, setShowsHistory] = useState(false);
  return (
    <section class="pane reading">
      <div class="pane-bar">
        <button class="tab" aria-pressed={!showsHistory} onClick={() => setShowsHistory(false)}>
          Problem
        </button>
        <button
          class="tab"
          aria-pressed={showsHistory}
          onClick={() => (account.user ? setShowsHistory(true) : account.showSignIn(true))}
        >
          Submissions
        </button>
      </div>
      <div class="pane-body" tabIndex={0}>
        {showsHistory ? (
          <History
            client={account.client}
            problemId={problem.id}
            revision={`${latest?.id} ${latest?.status}`}
            onOpen={props.onOpen}
          />
        ) : (
          <Statement problem={problem} />
        )}
      </div>
    </section>
  );
}

function Toolbar(props: {
  languages: Language[];
  language: string;
  onChoose: (language: string) => void;
  onReset: () => void;
  onSend: (isTrial: boolean) => void;
}) {
  return (
    <div class="pane-bar">
      <select
        aria-label="Language"
        value={props.language}
        onChange={({currentTarget}) => props.onChoose(currentTarget.value)}
      >
        {props.languages.map(({id, name}) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <button class="tab" title="Undo brings your code back" onClick={props.onReset}>
        Reset
      </button>
      <button class="button run" title="Ctrl+Enter" onClick={() => props.onSend(true)}>
        Run
      </button>
      <button class="button primary" title="Ctrl+Shift+Enter" onClick={() => props.onSend(false)}>
        Submit
      </button>
    </div>
  );
}

function Bench(props: Props & {problem: Problem; languages: Language[]}) {
  const {account, problem, languages} = props;
  const {client, user} = account;
  const [language, chooseLanguage] = useLanguage(languages);
  const [input, setInput] = useState<string | null>(null);
  const [judging, setJudging] = useJudging(client);
  const action = useAction();
  const draft = useDraft(user?.id, problem.id, language);
  const path = `/problems/${problem.id}`;
  const stub = useAnswer<Problem>(client, `${path}?language=${language}`).body;
  const code = draft.code ?? (stub?.language === language ? stub.codeStub : undefined);

  function send(isTrial: boolean): void {
    if (!user) return account.showSignIn(true);
    if (action.busy) return;
    action.run(async () => {
      setJudging({});
      const body = isTrial
        ? {code, language, input}
        : {code, language, competitionId: props.competition};
      const check = await client.post<Check>(`${path}/${isTrial ? 'run' : 'submit'}`, body);
      setJudging({check, isTrial});
    });
  }

  function open(id: string): void {
    action.run(async () => {
      const past = await client.get<Submission>(`/submissions/${id}`);
      setJudging({check: past, past});
    });
  }

  function edit(past: Submission): void {
    draft.replace(past.code ?? null, past.language);
    chooseLanguage(past.language);
  }

  const noJudge = languages.length === 0 ? 'No judge is running for this problem.' : undefined;
  return (
    <main class="workbench">
      <Reading {...{account, problem}} latest={judging.check} onOpen={open} />
      <section class="pane writing">
        <Toolbar
          {...{languages, language}}
          onChoose={chooseLanguage}
          onReset={() => draft.replace(null)}
          onSend={send}
        />
        {code === undefined ? (
          <div class="editor" />
        ) : (
          <Editor
            key={language}
            {...{language, code}}
            revision={draft.revision}
            onChange={draft.save}
            onSend={send}
          />
        )}
        <Console
          {...{problem, input}}
          judging={{...judging, error: action.error ?? judging.error ?? noJudge}}
          onInput={setInput}
          onEdit={edit}
        />
      </section>
    </main>
  );
}
