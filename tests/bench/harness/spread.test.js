import assert from 'node:assert/strict';
import {it} from 'node:test';
import {mergeReports} from './spread.js';

it('gives the median and the range of each figure that differs between runs', () => {
  const report = (rate, verdict) => `| 1,000 viewers | ${rate}/s, 2 cores | ${verdict} |\n`;
  assert.equal(
    mergeReports([report('9,500', 'met'), report('12,000', 'met'), report('950.5', 'missed')]),
    '| 1,000 viewers | 9,500 [950.5–12,000]/s, 2 cores | met or missed |',
  );
});

it('keeps a line that only some runs have', () => {
  assert.equal(
    mergeReports(['It took 2 s.', 'A warning.\nIt took 1 s.']),
    'It took 1–2 s.\nA warning.',
  );
});
