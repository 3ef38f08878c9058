// Merges the reports of several runs. A figure that differs between them becomes its median and,
// in brackets, its least and its most. Of two runs, only those are given.
// Where the words differ, each wording is given.

const FIGURE = /(\d[\d,]*(?:\.\d+)?)(?<!,)/;

const valueOf = (text) => Number(text.replaceAll(',', ''));
const distinct = (values) => [...new Set(values)];

/** Of an even number, the median is the lower of the two in the middle. */
function spreadOf(texts) {
  const sorted = [...texts].sort((a, b) => valueOf(a) - valueOf(b));
  const [least, median, most] = [0, (sorted.length - 1) >> 1, -1].map((at) => sorted.at(at));
  if (least === most) return median;
  return texts.length === 2 ? `${least}–${most}` : `${median} [${least}–${most}]`;
}

function mergeCells(cells) {
  const pieces = cells.map((cell) => cell.split(FIGURE));
  const wordings = pieces.map((row) => row.filter((_, at) => at % 2 === 0).join('#'));
  if (distinct(wordings).length > 1) return distinct(cells).join(' or ');
  const merged = (piece, at) => (at % 2 === 0 ? piece : spreadOf(pieces.map((row) => row[at])));
  return pieces[0].map(merged).join('');
}

/** A line is known by its words, a table's row by its first cell, and a repeat by its count. */
function linesByName(report) {
  const lines = new Map();
  for (const line of report.trimEnd().split('\n')) {
    const words = line.startsWith('| ') ? line.split(' | ')[0] : line.replace(/[\d,.]+/g, '');
    let name = words;
    while (lines.has(name)) name += '+';
    lines.set(name, line.split(/( \| | \|$)/));
  }
  return lines;
}

/** Lines that the first report lacks come last. @param {string[]} reports */
export function mergeReports(reports) {
  const runs = reports.map(linesByName);
  return distinct(runs.flatMap((lines) => [...lines.keys()]))
    .map((name) => runs.map((lines) => lines.get(name)).filter(Boolean))
    .map((rows) => rows[0].map((_, at) => mergeCells(rows.map((row) => row[at]))).join(''))
    .join('\n');
}
