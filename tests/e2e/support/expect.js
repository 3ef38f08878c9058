// Assertions about the shapes that all routes share.
import assert from 'node:assert/strict';

/** Checks the status, and returns the body. */
export function expectStatus(reply, status) {
  const got = `${reply.status} ${reply.text ?? JSON.stringify(reply.body)}`.slice(0, 500);
  assert.equal(reply.status, status, `expected ${status}, got ${got}`);
  return reply.body;
}

/** Checks a problem, from HTTP or from a WebSocket, and returns it. `detail` is a pattern. */
export function expectProblem(reply, status, code, detail = /\S/) {
  const problem = expectStatus(reply, status);
  assert.deepEqual({status: problem.status, code: problem.code}, {status, code});
  assert.match(problem.title, /\S/);
  assert.match(problem.detail, detail);
  if (reply.headers) assert.match(reply.headers['content-type'], /^application\/problem\+json/);
  if (status === 429 || status === 503) {
    assert.ok(problem.retryAfter >= 1, `no retryAfter in ${JSON.stringify(problem)}`);
    if (reply.headers) assert.equal(reply.headers['retry-after'], String(problem.retryAfter));
  }
  return problem;
}

/** Checks that `text` is RFC 3339 in UTC, and `seconds` after some moment from `since` to now. */
export function expectTime(text, {since, seconds = 0}) {
  assert.match(text, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/);
  const moment = Date.parse(text) - seconds * 1000;
  const rounding = 1000;
  assert.ok(
    moment >= since - rounding && moment <= Date.now() + rounding,
    `${text} is not ${seconds} s after ${new Date(since).toISOString()}`,
  );
}

/** Checks that a command failed, and that it said why. */
export function expectFailure({code, stdout, stderr}, reason) {
  assert.notEqual(code, 0, `it succeeded, and printed: ${stdout}`);
  assert.match(stderr, reason);
}
