// How figures are written.

/** @param {number} rate */
export const formatRate = (rate) => `${rate.toFixed(rate > 0 && rate < 100 ? 1 : 0)} tok/s`;

/** @param {number} part @param {number} whole */
export const formatShare = (part, whole) => (whole ? `${Math.floor((100 * part) / whole)}%` : "–");
