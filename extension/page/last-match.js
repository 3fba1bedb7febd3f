// `RegExp.$1` to `$9` hold the groups of the latest match, whoever made it. A page may read them after a log.
import { apply, getOwnPropertyDescriptor } from './natives.js';

const SEPARATOR = '\uffff';
const getters = [...'123456789'].flatMap((group) => getOwnPropertyDescriptor(RegExp, `$${group}`)?.get ?? []);
const ALL_GROUPS = new RegExp(`([^${SEPARATOR}]*)${SEPARATOR}?`.repeat(getters.length));
const { exec } = RegExp.prototype;

// These run outside record()'s guard, so they call no method that the page could have replaced.

export function saveGroups() {
  const groups = [];
  for (let index = 0; index < getters.length; index++) groups[index] = apply(getters[index], undefined, []);
  return groups;
}

/** They cannot be set, so they are matched again. @param {unknown[]} groups */
export function restoreGroups(groups) {
  let same = 0;
  while (same < groups.length && apply(getters[same], undefined, []) === groups[same]) same++;
  if (same === groups.length) return;
  let text = '';
  for (let index = 0; index < groups.length; index++) text += groups[index] + SEPARATOR;
  apply(exec, ALL_GROUPS, [text]);
}
