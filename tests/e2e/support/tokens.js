// Signs tokens independently of the server, as another system's sign-in would.
import {createHmac} from 'node:crypto';

export const SECRET = 'a secret for tests, longer than 32 bytes';

const HASHES = {HS256: 'sha256', HS512: 'sha512'};

const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** Signs any claims, valid or not. An algorithm that is not an HMAC gets an empty signature. */
export function sign(claims, {secret = SECRET, alg = 'HS256'} = {}) {
  const signed = `${encode({alg, typ: 'JWT'})}.${encode(claims)}`;
  const signature = HASHES[alg] && createHmac(HASHES[alg], secret).update(signed);
  return `${signed}.${signature ? signature.digest('base64url') : ''}`;
}

/** A well-formed token. `expiresIn` is in seconds, and may be negative. `iat` is as in a JWT. */
export function makeToken({user = 'author', name, roles, expiresIn = 3600, iat} = {}) {
  return sign({sub: user, name, roles, iat, exp: Math.ceil(Date.now() / 1000) + expiresIn});
}

export function claimsOf(token) {
  return JSON.parse(Buffer.from(token.split('.')[1], 'base64url'));
}
