import { readFileSync } from 'node:fs';
import { ROOT } from '../support/build.js';
import { Server } from '../support/server.js';
import { interleave, reportRatio, timed } from './measure.js';

const BUNDLE = JSON.parse(readFileSync(`${ROOT}capture/testdata/bundle.json`));
const IMAGES = [{ data_base64: readFileSync(`${ROOT}extension/icons/128.png`, 'base64') }];
const WORDS = 'total cart header login menu price table chart modal avatar search filter upload profile'.split(' ');

async function filled(count) {
  const server = await new Server().start();
  const projects = await Promise.all(WORDS.slice(0, 5).map((name) => server.addProject(name)));
  let made = 0;
  const fill = async () => {
    for (let i = made++; i < count; i = made++) {
      const task = `The ${WORDS[i % 14]} is wrong beside the ${WORDS[i % 13]}, in order ${i}${i === 7 ? ' and in the zeppelin' : ''}`;
      const { id } = await server.call('POST', '/sessions', {
        project_id: projects[i % 5].id,
        task,
        bundle: BUNDLE,
        images: IMAGES,
      });
      if (i === count / 2) server.middle = id;
    }
  };
  await Promise.all([fill(), fill()]);
  while (!(await server.sessions()).every((session) => session.thumbnail_url));
  return Object.assign(server, { project: projects[0].id });
}

const getting = (path) => (server) =>
  timed(async () => {
    const response = await fetch(server.url + path(server));
    if (!response.ok) throw new Error(await response.text());
    await response.arrayBuffer();
  });

const MEASURES = {
  List: getting(() => '/'),
  'List, filtered': getting(({ project }) => `/?project_id=${project}&status=resolved`),
  'Search, common words': getting(() => '/?q=total+wrong'),
  'Search, a rare word': getting(() => '/?q=zeppelin'),
  'Search, a rare word and a common one': getting(() => '/?q=zeppelin+wrong'),
  'Search, 2 letters that occur nowhere': getting(() => '/?q=qz'),
  Detail: getting(({ middle }) => `/chat/${middle}`),
  'Start-up': (server) => server.stop().then(() => timed(() => server.start().then(() => server.sessions()))),
};

export default async function () {
  const [small, large] = [await filled(2000), await filled(20_000)];
  try {
    for (const [what, measure] of Object.entries(MEASURES)) {
      const times = await interleave(41, { large: () => measure(large), small: () => measure(small) });
      reportRatio(`${what}, 20,000 sessions`, times.large, ['2,000', times.small], 'ms', 1.5);
    }
  } finally {
    await Promise.all([small.remove(), large.remove()]);
  }
}
