// Editing a message, or making a reply again, forks the conversation there. Each fork is a version:
// a message and all that followed it. The message that is shown holds the other versions.

/** @typedef {import("./messages.js").Message} Message */

/** The oldest first. @param {Message[]} messages @param {number} index */
function versionsAt(messages, index) {
  const { versions, ...shown } = messages[index];
  const current = [/** @type {Message} */ (shown), ...messages.slice(index + 1)];
  return [...(versions?.before ?? []), current, ...(versions?.after ?? [])];
}

/**
 * The conversation up to an index, and then a new message, which keeps whatever stood there.
 * @param {Message[]} messages @param {number} index @param {Message} message
 */
export function fork(messages, index, message) {
  if (index < messages.length) {
    message.versions = { before: versionsAt(messages, index), after: [] };
  }
  return [...messages.slice(0, index), message];
}

/** @param {Message[]} messages @param {number} index @param {number} number From 0. */
export function withVersion(messages, index, number) {
  const all = versionsAt(messages, index);
  const [first, ...rest] = all[number];
  const versions = { before: all.slice(0, number), after: all.slice(number + 1) };
  return [...messages.slice(0, index), { ...first, versions }, ...rest];
}
