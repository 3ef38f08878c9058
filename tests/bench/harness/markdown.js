// Figures and tables for reports.

/** @param {number} value Shown with three significant digits. */
export function figure(value) {
  return value.toLocaleString('en-US', {maximumSignificantDigits: 3});
}

/** @param {number} share */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/**
 * @param {string[]} header
 * @param {string[][]} rows
 */
export function table(header, rows) {
  const line = (/** @type {string[]} */ cells) => `| ${cells.join(' | ')} |`;
  return [line(header), `|${'---|'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}
