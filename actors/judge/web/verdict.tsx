import {VERDICTS, type Check} from './shapes';

const STAGES = {pending: 'Received', queued: 'In the queue', running: 'Running', done: 'Done'};

export function VerdictName({check}: {check: Pick<Check, 'status' | 'verdict'>}) {
  const tone = !check.verdict ? '' : check.verdict === 'accepted' ? 'good' : 'bad';
  const name = check.verdict ? VERDICTS[check.verdict] : `${STAGES[check.status]}…`;
  return <strong class={`verdict ${tone}`}>{name}</strong>;
}
