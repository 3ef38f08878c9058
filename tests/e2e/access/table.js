// Who may use each route and topic. The test fails for one that has no row here.
//
// A row is [name, access, status, request]. `status` is the answer to those who may. `request`
// gets the `Things`, and gives the values of the path's parameters, and perhaps `query`, and `body`
// or `raw`. A parameter that it leaves out is OURS. It may also give:
//
// - `others`: for the access `owner`, the status for those who may not, if that is not 404.
// - `also`: a role that may do it, beside the owner.
import {CHUNK, CHUNK_HASH, CONTEST, PLAN, PROBLEM, SOLUTION} from './things.js';

const MODERATOR = 'moderator:{video}';
const GATE = 'gate:{lot}';

const body = (value) => () => ({body: value});
const query = (text) => () => ({query: text});
const ofLink = ({link}) => ({link});
const ofShortlink = ({link}) => ({query: `shortlink=${link}`});
const ofSubmission = ({submission}) => ({id: submission});
const ofNewBooking = async (things) => ({id: await things.booking()});
const withNewPlate = (things) => ({body: {plate: things.name()}});
const solution = () => ({id: 'echo', body: SOLUTION});

const SERVER = [
  ['POST /session', 'any', 201, body({name: 'Guest'})],
  ['POST /tickets', 'user', 201],
  ['GET /info', 'any', 200],
  ['GET /healthz', 'any', 200],
  ['GET /readyz', 'any', 200],
  ['GET /openapi.json', 'any', 200],
  ['POST /admin/revocations/{user}', 'admin', 200, (things) => ({user: things.name()})],
  ['GET /admin/revocations', 'admin', 200],
  ['POST /admin/console', 'admin', 200, body({command: 'nodes'})],
  ['GET /admin/cluster', 'admin', 200],
  ['GET /metrics', 'admin', 200],
  ['POST /admin/backups', 'admin', 201],
  ['GET /admin/backups/{id}/{node}/{part}', 'admin', 200, (things) => things.backupPart()],
  ['DELETE /admin/backups/{id}', 'admin', 204],
];

const LIVE = [
  ['POST /comments/{video}', 'user', 201, body({message: 'hello'})],
  ['GET /comments/{video}', 'any', 200, query('pageSize=2')],
  [
    'DELETE /comments/{video}/{id}',
    'owner',
    204,
    async (things) => ({id: await things.comment(), others: 403, also: MODERATOR}),
  ],
  ['GET /comments/{video}/settings', 'any', 200],
  ['PUT /comments/{video}/settings', MODERATOR, 200, body({closed: false})],
  ['PUT /comments/{video}/mutes/{user}', MODERATOR, 200, body({seconds: 60})],
  ['GET /comments/{video}/mutes', MODERATOR, 200],
  ['DELETE /comments/{video}/mutes/{user}', MODERATOR, 204],
];

const PARKING = [
  ['GET /parking', 'any', 200],
  ['PUT /lots/{lot}', 'admin', 200, body(PLAN)],
  ['POST /lots', 'admin', 200, body({items: [{id: 'imported', ...PLAN}]})],
  ['GET /lots/{lot}', 'any', 200],
  ['GET /lots', 'any', 200, query(`lat=${PLAN.lat}&lon=${PLAN.lon}`)],
  ['POST /lots/{lot}/bookings', 'user', 201, withNewPlate],
  ['GET /bookings', 'user', 200],
  ['GET /bookings/{id}', 'owner', 200, ofNewBooking],
  ['DELETE /bookings/{id}', 'owner', 200, ofNewBooking],
  [
    'POST /bookings/{id}/payment',
    'payments',
    200,
    async (things) => ({id: await things.booking(), body: {reference: 'paid'}}),
  ],
  ['GET /notifications', 'user', 200],
  ['POST /lots/{lot}/entry-requests', GATE, 200, withNewPlate],
  ['POST /lots/{lot}/events', GATE, 200, (things) => ({body: {id: things.name(), type: 'car_in'}})],
  ['GET /lots/{lot}/cars', GATE, 200],
  ['GET /lots/{lot}/events', GATE, 200],
  ['GET /lots/{lot}/events.csv', GATE, 200],
  ['POST /lots/{lot}/corrections', 'admin', 200, body({occupied: 1, reason: 'counted'})],
  ['PUT /lots/{lot}/cameras/{name}', 'admin', 200, body({type: 'car_out'})],
  ['GET /lots/{lot}/cameras', 'admin', 200],
  ['DELETE /lots/{lot}/cameras/{name}', 'admin', 204],
  [
    'POST /cameras/{key}',
    'any',
    200,
    (things) => ({key: things.cameraKey, raw: JSON.stringify({plate: things.name()})}),
  ],
];

const JUDGE = [
  ['GET /problems', 'any', 200],
  ['GET /problem-tags', 'any', 200],
  ['GET /languages', 'any', 200],
  ['GET /problems/{id}', 'any', 200, () => ({id: 'echo'})],
  ['GET /problems/{id}/images/{name}', 'any', 200, () => ({id: 'echo', name: 'figure.png'})],
  ['PUT /problems/{id}', 'admin', 200, body(PROBLEM)],
  ['PUT /problems/{id}/visibility', 'admin', 200, () => ({id: 'echo', body: {hidden: false}})],
  ['PUT /problem-chunks/{hash}', 'admin', 204, () => ({hash: CHUNK_HASH, raw: CHUNK})],
  ['POST /problems/{id}/submit', 'user', 202, solution],
  ['POST /problems/{id}/run', 'user', 202, solution],
  ['GET /check/{id}', 'owner', 200, ofSubmission],
  ['GET /submissions', 'user', 200],
  ['GET /submissions/{id}', 'owner', 200, ofSubmission],
  ['POST /submissions/{id}/rejudge', 'admin', 202, ofSubmission],
  ['GET /judge/queue', 'admin', 200],
];

const CONTESTS = [
  ['GET /competitions', 'any', 200],
  ['GET /competitions/{id}', 'any', 200],
  ['PUT /competitions/{id}', 'admin', 200, () => ({id: 'saved', body: CONTEST})],
  ['POST /competitions/{id}/register', 'user', 200],
  ['GET /competitions/{id}/announcements', 'any', 200],
  ['GET /leaderboard/{id}', 'any', 200, query('cells=true')],
  ['GET /competitions/{id}/leaderboard', 'any', 200],
  ['GET /competitions/{id}/standings.csv', 'admin', 200],
  ['GET /competitions/{id}/scoreboard', 'admin', 200],
  ['PUT /competitions/{id}/roster', 'admin', 200, () => ({id: 'over', raw: 'id\nowner'})],
  ['POST /competitions/{id}/roster', 'admin', 200, () => ({id: 'over', body: {users: ['late']}})],
  ['POST /competitions/{id}/extend', 'admin', 200, body({minutes: 1})],
  ['POST /competitions/{id}/unfreeze', 'admin', 200, () => ({id: 'over'})],
  ['POST /competitions/{id}/announcements', 'admin', 201, body({message: 'hello'})],
  ['POST /competitions/{id}/problems/{problem}/rejudge', 'admin', 202, () => ({problem: 'echo'})],
  ['PUT /competitions/{id}/disqualified/{user}', 'admin', 204, () => ({user: 'owner'})],
  ['DELETE /competitions/{id}/disqualified/{user}', 'admin', 204, () => ({user: 'owner'})],
  ['PUT /competitions/{id}/waived/{node}', 'admin', 200, ({node}) => ({id: 'over', node})],
  ['GET /competitions/{id}/submissions', 'admin', 200],
];

const PASTE = [
  ['POST /api/v1/paste', 'any', 201, body({paste_contents: 'text', burn_after_reading: null})],
  ['POST /p', 'any', 201, () => ({query: 'expires=10m', raw: 'text'})],
  ['POST /documents', 'any', 200, () => ({raw: 'text'})],
  ['GET /api/v1/paste', 'any', 200, ofShortlink],
  ['HEAD /api/v1/paste', 'any', 200, ofShortlink],
  ['GET /raw/{link}', 'any', 200, ofLink],
  ['HEAD /raw/{link}', 'any', 200, ofLink],
  ['GET /documents/{link}', 'any', 200, ofLink],
  ['HEAD /documents/{link}', 'any', 200, ofLink],
  ['GET /p/{link}', 'any', 200, ofLink],
  ['GET /{link}', 'any', 302, ofLink],
  ['GET /share/{link}', 'any', 302, ofLink],
  ['GET /api/v1/paste/stats', 'any', 200, ofShortlink],
  ['GET /api/v1/stats', 'admin', 200],
  [
    'DELETE /api/v1/paste',
    'any',
    204,
    async (things) => {
      const {shortlink, delete_token} = await things.paste();
      return {query: `shortlink=${shortlink}`, body: {delete_token}};
    },
  ],
];

export const ROUTES = [...SERVER, ...LIVE, ...PARKING, ...JUDGE, ...CONTESTS, ...PASTE];

/** A row is [stream, access, request], and `request` gives the `id` as above. */
export const TOPICS = [
  ['comments', 'any'],
  ['comment-settings', 'any'],
  ['viewers', 'any'],
  ['lots', 'any'],
  ['notifications', 'owner', () => ({id: 'owner'})],
  ['submissions', 'owner', ofSubmission],
  ['competitions', 'any'],
  ['announcements', 'any'],
  ['leaderboard', 'any'],
];

/** The rows whose access is `user` when these settings are on. */
export const PRIVATE = {
  set: {'live.private': true, 'paste.token_to_create': true, 'paste.token_to_read': true},
  names: [
    ...['GET /comments/{video}', 'GET /comments/{video}/settings'],
    ...['comments', 'comment-settings', 'viewers'],
    ...['POST /api/v1/paste', 'POST /p', 'POST /documents', 'GET /api/v1/paste/stats'],
    ...['/api/v1/paste', '/raw/{link}', '/documents/{link}'].flatMap((path) => [
      `GET ${path}`,
      `HEAD ${path}`,
    ]),
  ],
};
