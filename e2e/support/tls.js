import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** A self-signed certificate for a host name, and for localhost. */
export function certificateFor(host, folder) {
  const [keyFile, file] = [`${folder}/key.pem`, `${folder}/cert.pem`];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=${host} -addext subjectAltName=DNS:${host},DNS:localhost`;
  execFileSync('openssl', [...request.split(' '), '-keyout', keyFile, '-out', file], { stdio: 'ignore' });
  return { key: readFileSync(keyFile), cert: readFileSync(file), file };
}
