import {execFileSync} from 'node:child_process';
import {join} from 'node:path';

/**
 * Makes a self-signed P-256 certificate for 127.0.0.1, and gives the paths of its two files.
 * @param {string} folder
 */
export function makeCertificate(folder) {
  const [certificate, key] = ['site.pem', 'site.key'].map((name) => join(folder, name));
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=bench';
  const more = ['-addext', 'subjectAltName=IP:127.0.0.1', '-out', certificate, '-keyout', key];
  execFileSync('openssl', [...request.split(' '), ...more], {stdio: 'ignore'});
  return {certificate, key};
}
