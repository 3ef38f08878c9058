// The results as Markdown, in the form that docs/benchmarks.md shows them.

import {figure, percent, table} from '../harness/markdown.js';
import {ratioToBestPeer} from './workloads.js';

/**
 * @typedef {import('./servers.js').Contender} Contender
 * @typedef {object} Row
 * @property {import('./workloads.js').Workload} workload
 * @property {import('./workloads.js').Results} results
 */

const SATURATED = 0.95;
const RATIOS = ['Odeon / best peer', 'Odeon / Bun, batched'];

/**
 * @param {Contender[]} contenders
 * @param {Row[]} rows
 */
export function summaryTable(contenders, rows) {
  return table(
    ['Workload', ...contenders.map(({title}) => title), ...RATIOS, 'Target'],
    rows.map((row) => {
      const {odeon, 'bun-batched': batched} = row.results;
      const ratios = [ratioToBestPeer(row.results), odeon?.value / batched?.value];
      return [
        row.workload.title,
        ...contenders.map(({name}) => row.results[name]?.text ?? ''),
        ...ratios.map((ratio) => (row.workload.isRate && isFinite(ratio) ? ratio.toFixed(2) : '')),
        describeTargets(row),
      ];
    }),
  );
}

/**
 * The trial behind each rate, or nothing if no rate was measured.
 * @param {Contender[]} contenders
 * @param {Row[]} rows
 */
export function trialTable(contenders, rows) {
  const lines = rows.flatMap(({workload, results}) =>
    contenders.flatMap(({name, title}) => {
      const outcome = results[name]?.outcome;
      if (!outcome) return [];
      const {deliveryMs, cpu} = outcome;
      const latencies = [deliveryMs.p50, deliveryMs.p99].map((ms) => `${figure(ms)} ms`);
      const shares = [cpu.server, cpu.generator].map(percent);
      const deliveries = figure(outcome.delivered);
      return [
        [`${workload.title}: ${title}`, results[name].text, deliveries, ...latencies, ...shares],
      ];
    }),
  );
  const header = ['Trial', 'Rate', 'Deliveries', 'p50', 'p99'];
  return lines.length > 0 ? table([...header, 'Server CPU', 'Generator CPU'], lines) : '';
}

/**
 * Reasons not to take a figure at its word.
 * @param {Contender[]} contenders
 * @param {Row[]} rows
 */
export function cautions(contenders, rows) {
  const lines = [];
  for (const {workload, results} of rows) {
    for (const {name, title, isPeer} of contenders) {
      const subject = `- ${workload.title}: ${title}`;
      if (isPeer && results[name]?.unusuallyLow) {
        lines.push(`${subject} reached under half its usual rate, which may flatter Odeon.`);
      }
      if (Number(results[name]?.outcome?.cpu.generator) >= SATURATED) {
        lines.push(`${subject} kept the generator's core full, and may be faster than shown.`);
      }
    }
  }
  return lines.join('\n');
}

/** @param {Row} row */
function describeTargets({workload, results}) {
  const complete = workload.servers.every((name) => !Number.isNaN(results[name]?.value ?? NaN));
  return workload.targets
    .map(({text, isMet}) => (complete ? `${text}: ${isMet(results) ? 'met' : '**missed**'}` : text))
    .join('. ');
}
