import { execFileSync } from 'node:child_process';
import { ROOT } from '../support/build.js';
import { median, reportRatio } from './measure.js';

export default function () {
  const output = String(
    execFileSync('go', ['test', '-run=^$', '-bench=Match', '-count=5', './patterns'], { cwd: ROOT }),
  );
  const micros = (size) =>
    median([...output.matchAll(new RegExp(`/${size}-\\d+\\s+\\d+\\s+([\\d.]+) ns`, 'g'))].map(([, ns]) => ns / 1000));
  reportRatio('Match a URL against 10,000 patterns', micros(10000), ['100 patterns', micros(100)], 'µs', 2);
}
