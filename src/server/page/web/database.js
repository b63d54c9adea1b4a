// The chats that the browser keeps, in IndexedDB. Whatever fails rejects.
//
// Version 1 has two stores, by a chat's id: "summaries", for the list, and "messages".

import { randomId } from "./messages.js";

/**
 * @typedef {import("./messages.js").Message} Message
 * @typedef {{id: string, title: string, updated: number, stamp: string}} Summary Each write has a
 *   stamp of its own.
 */

const VERSION = 1;
const STORES = ["summaries", "messages"];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open("hf2q", VERSION);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  const database = await resultOf(request);
  database.onversionchange = () => database.close(); // or a later page could not upgrade it
  return database;
}

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/**
 * Settles once the work has been committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(summaries: IDBObjectStore, messages: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  const transaction = (await (connection ??= connect())).transaction(STORES, mode);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [summaries, messages] = STORES.map((name) => transaction.objectStore(name));
  return (await Promise.all([work(summaries, messages), committed]))[0];
}

/** The newest first. @returns {Promise<Summary[]>} */
export async function listChats() {
  const all = await transact("readonly", (summaries) => resultOf(summaries.getAll()));
  return all.sort((a, b) => b.updated - a.updated);
}

/** @param {string} id @returns {Promise<{summary?: Summary, messages: Message[]}>} */
export function readChat(id) {
  return transact("readonly", async (summaries, messages) => ({
    summary: await resultOf(summaries.get(id)),
    messages: (await resultOf(messages.get(id))) ?? [],
  }));
}

/**
 * Stores a chat, or with no messages deletes it. If its last write is none of `known`, another tab
 * has changed it, and this becomes a chat of its own.
 * @param {Summary} summary @param {Message[]} content @param {string[]} known
 * @returns {Promise<string>} The id that it now has.
 */
export function writeChat(summary, content, known) {
  return transact("readwrite", async (summaries, messages) => {
    const stored = await resultOf(summaries.get(summary.id));
    const id = stored && !known.includes(stored.stamp) ? randomId() : summary.id;
    if (content.length > 0) {
      summaries.put({ ...summary, id }, id);
      messages.put(content, id);
    } else {
      summaries.delete(id);
      messages.delete(id);
    }
    return id;
  });
}
