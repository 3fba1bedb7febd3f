import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BINARY = `${ROOT}.tools/lookhere`;

export default function build() {
  execFileSync('go', ['build', '-o', BINARY, '.'], { cwd: ROOT, stdio: 'inherit' });
}
