import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Browser } from '../support/browser.js';
import { Server } from '../support/server.js';
import { Site } from '../support/site.js';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

// Chrome allows two screenshots a second, and the last thumbnail should be done.
export const settle = (ms = 1100) => sleep(ms);

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs the measures in turn, round after round, so that noise falls on all alike. The first round only warms up. */
export async function interleave(rounds, measures) {
  const samples = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const [name, measure] of Object.entries(measures)) samples[name].push(await measure());
  }
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, median(values.slice(1))]));
}

const figure = (value, unit) => `${Number(value.toPrecision(3)).toLocaleString('en')} ${unit}`;
const print = (cells, isMet) => console.log(`| ${cells.join(' | ')} | ${isMet ? 'met' : 'MISSED'} |`);

export function reportRatio(what, ours, [name, theirs], unit, target) {
  const ratio = ours / theirs;
  const cells = [what, figure(ours, unit), `${figure(theirs, unit)}, ${name}`, `${ratio.toPrecision(3)}×`];
  if (target) print([...cells, `≤ ${target}×`], ratio <= target);
  else console.log(`| ${cells.join(' | ')} | | |`);
}

/** Student's t for 95%, with the 9 degrees of freedom of 10 pairs. */
const T_OF_TEN = 2.262;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));

/** Reports the geometric mean of ten ratios, with its 95% interval. The target is met when all of that is within it. */
export function reportInterval(what, pairs, name, unit, target) {
  const logs = pairs.map(([ours, theirs]) => Math.log(ours / theirs));
  const centre = mean(logs);
  const margin = T_OF_TEN * Math.sqrt(mean(logs.map((log) => (log - centre) ** 2)) / (logs.length - 1));
  const [low, ratio, high] = [-margin, 0, margin].map((offset) => Math.exp(centre + offset));
  const [ours, theirs] = [0, 1].map((side) => figure(mean(pairs.map((pair) => pair[side])), unit));
  const result = `${ratio.toFixed(3)}× (${low.toFixed(3)} to ${high.toFixed(3)})`;
  print([what, ours, `${theirs}, ${name}`, result, `≤ ${target}×`], high <= target);
}

export function reportAmount(what, ours, unit, target) {
  print([what, figure(ours, unit), '', '', `≤ ${figure(target, unit)}`], ours <= target);
}

export const residentMiB = (pid, field = 'VmRSS') =>
  new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;

/** A page that several processes share is divided among them. */
export const proportionalMiB = (pid) =>
  /Pss:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1] / 1024;

export async function withProduct(work, flags = []) {
  const [server, site, chrome] = await Promise.all([
    Object.assign(new Server(), { flags }).start(),
    new Site().start(),
    new Browser().start(),
  ]);
  try {
    await chrome.load(server.extensionFolder);
    await work({ server, site, chrome });
  } finally {
    await Promise.all([chrome.stop(), server.remove(), site.stop()]);
  }
}
