// Everyone who might call, and the answer that docs/api.md promises to each.
import {makeToken, sign} from '../support/tokens.js';
import {OURS} from './things.js';

const ADMIN = {sub: 'owner', roles: ['admin'], exp: 4e9};

const user = (name, ...roles) => ({name, roles, token: makeToken({user: name, roles})});
const holder = (role) => user(`holder of ${role}`, role);

/** Its user must be revoked before the calls. */
export const REVOKED = {...user('revoked', 'admin'), refusal: 'token_revoked'};

/** One with a `refusal` has a token that is good for nothing. */
export const CALLERS = [
  {name: 'no token'},
  {name: 'expired', token: sign({...ADMIN, exp: 1e9}), refusal: 'token_expired'},
  {name: 'wrongly signed', token: sign(ADMIN, {secret: 'x'.repeat(32)}), refusal: 'token_invalid'},
  {name: 'unsigned', token: sign(ADMIN, {alg: 'none'}), refusal: 'token_invalid'},
  REVOKED,
  user('owner'),
  user('another user'),
  ...['admin', 'moderator', 'gate', 'payments'].map(holder),
  ...['moderator', 'gate'].flatMap((role) => [`${role}:${OURS}`, `${role}:theirs`]).map(holder),
];

/** `needed` is as in "admin" or "gate:{lot}". */
function hasRole({roles}, needed) {
  const enough = ['admin', needed.split(':')[0], needed.replace(/\{\w+\}/, OURS)];
  return roles.some((role) => enough.includes(role));
}

/** Gives `{status, code}`, or nothing if the caller may. The options are those of a row. */
export function refusalFor(caller, access, {others = 404, also = 'admin'}) {
  if (caller.refusal) return {status: 401, code: caller.refusal};
  if (access === 'any') return undefined;
  if (!caller.token) return {status: 401, code: 'token_required'};
  if (access === 'user') return undefined;
  if (access !== 'owner')
    return hasRole(caller, access) ? undefined : {status: 403, code: 'forbidden'};
  if (caller.name === 'owner' || hasRole(caller, also)) return undefined;
  return {status: others, code: others === 404 ? 'not_found' : 'forbidden'};
}
