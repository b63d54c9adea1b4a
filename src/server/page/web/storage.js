// Keeps JSON in the browser. Storage may be forbidden or full, and the page works without it.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @template T @param {Place} place @param {string} key @param {T} fallback @returns {T} */
export function load(place, key, fallback) {
  try {
    return JSON.parse(window[place].getItem(`hf2q.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** Says whether it worked. @param {Place} place @param {string} key @param {unknown} value */
export function store(place, key, value) {
  try {
    window[place].removeItem(`hf2q.${key}`); // so that a failure leaves nothing stale
    window[place].setItem(`hf2q.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
