import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { masker } from '../../extension/shared/redact.js';
import { ROOT } from '../support/build.js';
import { interleave, median, reportRatio, timed } from './measure.js';

const PIECES = JSON.parse(readFileSync(join(ROOT, 'capture/redact/testdata/hard.json')));

/** Reports the piece whose cost grows most. */
function reportWorst(where, times) {
  const { small, large } = times.toSorted((a, b) => a.large / a.small - b.large / b.small).at(-1);
  reportRatio(`Masking 200 KB of the hardest text, ${where}`, large, ['20 KB', small], 'ms', 15);
}

export default async function () {
  const flags = ['-run=^$', '-bench=Text', '-benchtime=200ms', '-count=5'];
  const output = String(execFileSync('go', ['test', ...flags, './capture/redact'], { cwd: ROOT }));
  const inGo = (index, size) =>
    median(
      [...output.matchAll(new RegExp(`/${index}/${size}-\\d+\\s+\\d+\\s+([\\d.]+) ns`, 'g'))].map(([, ns]) => ns / 1e6),
    );
  reportWorst(
    'server',
    PIECES.map((_, index) => ({ small: inGo(index, 20000), large: inGo(index, 200000) })),
  );

  const mask = masker(['p@ss w0rd']);
  const times = [];
  for (const piece of PIECES) {
    const [small, large] = [20000, 200000].map((size) => piece.repeat(size / piece.length));
    // A short call can fall between two collections and a long one cannot, so both sides mask 200 KB.
    const eachOf = (texts) => async () => (await timed(() => texts.map((text) => mask(text)))) / texts.length;
    times.push(await interleave(21, { small: eachOf(Array(10).fill(small)), large: eachOf([large]) }));
  }
  reportWorst('extension', times);
}
