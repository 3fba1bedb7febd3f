// Fetches the source maps of the scripts in a capture's stacks. A content script's fetch has the page's origin and CORS.
/** @import {SourceMap} from '../shared/types.js' */

const LIMITS = { ms: 2000, mapBytes: 8 << 20, allBytes: 12 << 20, scripts: 20 };
const FRAME_URL = /\bat (?:.*? \()?(https?:\/\/\S+?):\d+:\d+/g;
const SCRIPT_PATH = /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/;

/** @type {Map<string, Promise<SourceMap | undefined>>} */
const fetched = new Map();

export const forgetMaps = () => fetched.clear();

/**
 * Fetching ahead, while the user types, makes the later call quick.
 * @param {string[]} stacks the likeliest first
 */
export async function mapsFor(stacks) {
  const urls = new Set(stacks.flatMap((stack) => [...stack.matchAll(FRAME_URL)].map(([, url]) => url)));
  const wanted = [...urls].filter((url) => !url.includes('/node_modules/')).slice(0, LIMITS.scripts);
  for (const url of wanted)
    if (!fetched.has(url))
      fetched.set(
        url,
        fetchMap(url).catch(() => undefined),
      );
  let room = LIMITS.allBytes;
  return (await Promise.all(wanted.map((url) => fetched.get(url)))).flatMap((found) => {
    if (!found || found.map.length > room) return [];
    room -= found.map.length;
    return found;
  });
}

/**
 * A stack is page text and can name any URL, so only a script that the page loaded, or could have, is fetched.
 * @param {string} url
 * @returns {Promise<SourceMap | undefined>}
 */
async function fetchMap(url) {
  const { origin, pathname } = new URL(url);
  const versions = lookhereRecorder.scripts.filter(({ name }) => name.split('?')[0] === origin + pathname);
  const load = versions.findLast(({ name }) => name === url);
  if (!load && !(origin === location.origin && SCRIPT_PATH.test(pathname))) return;
  // After a hot update the server answers the old address with the new code.
  if (
    versions.some(({ name, startTime }) => /[?&]t=\d/.test(name) && name !== url && startTime > (load?.startTime ?? 0))
  )
    return;
  const signal = AbortSignal.timeout(LIMITS.ms);
  // The server may have a later version than the one that ran, which its size gives away.
  const response = await fetch(url, { signal, cache: 'no-store' });
  const script = await bounded(response, 3 * LIMITS.mapBytes);
  if (load?.decodedBodySize && load.decodedBodySize !== script.size) return;
  const text = await script.text();
  const comment = /^\/\/[#@] sourceMappingURL=(\S+)/.exec(
    text.slice(Math.max(0, text.lastIndexOf(' sourceMappingURL=') - 3)),
  )?.[1];
  const named = response.headers.get('SourceMap') ?? comment;
  const mapUrl = named && URL.parse(named, url);
  if (!mapUrl || !['null', origin, location.origin].includes(mapUrl.origin) || !/^(data|https?):/.test(mapUrl.protocol))
    return;
  const isInline = mapUrl.protocol === 'data:';
  const map = await (await bounded(await fetch(mapUrl, { signal, cache: 'no-store' }), LIMITS.mapBytes)).text();
  // An error carried over a reload came from this version only if the reload took it from the cache.
  const loadBefore =
    load?.deliveryType === 'cache' ? lookhereRecorder.steps.filter(({ action }) => action === 'load').at(-2) : null;
  return {
    script_url: url,
    map_url: isInline ? undefined : mapUrl.origin + mapUrl.pathname,
    map,
    valid_from: new Date(loadBefore?.at ?? performance.timeOrigin).toISOString(),
  };
}

/**
 * @param {Response} response
 * @param {number} limit
 */
function bounded(response, limit) {
  if (!response.ok) throw new Error(`status ${response.status}`);
  let size = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > limit) throw new Error('too large');
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob();
}
