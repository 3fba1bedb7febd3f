/**
 * A session and a draft belong to a tab on one origin, so that another site in that tab starts afresh.
 * @param {{id?: number, url?: string}} tab
 */
export function placeOf(tab) {
  return `${tab.id}:${URL.parse(tab.url ?? '')?.origin}`;
}

/** @param {string} place */
export const draftKey = (place) => `draft:${place}`;
