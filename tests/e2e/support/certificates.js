import {execFile} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {promisify} from 'node:util';
import {REPOSITORY} from './program.js';

/**
 * Has `scripts/cluster certs` certify a host, by the authority in `folder` or else by a new one.
 * Gives the paths `{authority, certificate, key}` for its `node` and for its `etcd`.
 */
export async function certify(folder, name, ip) {
  const script = join(REPOSITORY, 'scripts/cluster');
  await promisify(execFile)(script, ['certs', '--out', folder, `${name}=${ip}`]);
  const filesOf = (holder) => ({
    authority: join(folder, 'authority.pem'),
    certificate: join(folder, `${holder}.pem`),
    key: join(folder, `${holder}.key`),
  });
  return {node: filesOf(name), etcd: filesOf(`${name}.etcd`)};
}

/** The settings of a node that has these files. */
export const tlsSettings = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, path]) => [`cluster.tls.${name}`, path]));

/** The same for a client in the test, as options of `tls.connect`. */
export const tlsOptions = ({authority, certificate, key}) => ({
  ca: readFileSync(authority),
  cert: readFileSync(certificate),
  key: readFileSync(key),
});
