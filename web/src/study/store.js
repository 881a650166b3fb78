// What the browser keeps: each study as its text and the changes since, and the explorer's games.
//
// A change is appended, so it is quick whatever the size of the study, and two tabs never overwrite each
// other.

/** @import { Collection, StudyInfo } from "../types.js" */

/**
 * @typedef {object} Stored
 * @property {number} number its place among all texts
 * @property {string} study
 * @property {boolean} isWhole whether it is the whole study, and no change
 * @property {Uint8Array<ArrayBuffer> | Blob} text
 */

/** A longer text is stored as a file, which the browser reads only when it is wanted. */
const LONG = 1 << 20;

/** Says which study another tab has changed or removed. */
export const channel = new BroadcastChannel("forcewin studies");

/** @type {IDBDatabase | undefined} */
let database;

/** @returns {string} */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
async function connect() {
  const request = indexedDB.open("forcewin", 1);
  request.onupgradeneeded = () => {
    const { result } = request;
    result.createObjectStore("studies", { keyPath: "id" });
    result.createObjectStore("collections", { keyPath: "name" });
    const texts = result.createObjectStore("texts", { keyPath: "number", autoIncrement: true });
    texts.createIndex("study", "study");
  };
  const opened = await answer(request);
  // A later version of the page must not have to wait for this tab.
  opened.onversionchange = opened.onclose = () => (opened.close(), (database = undefined));
  return opened;
}

/**
 * Makes the requests of `work` in one transaction, and commits it at once, in case the page is closing.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: (name: string) => IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>} the result of the request that it gives
 */
async function transact(mode, work) {
  const transaction = (database ??= await connect()).transaction(
    ["studies", "texts", "collections"],
    mode,
  );
  const request = work((name) => transaction.objectStore(name));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @type {(study: string, bytes: Uint8Array<ArrayBuffer>, isWhole: boolean) => Omit<Stored, "number">} */
const record = (study, bytes, isWhole) => ({
  study,
  isWhole,
  text: bytes.length > LONG ? new Blob([bytes]) : bytes,
});

/**
 * @param {StudyInfo} info
 * @param {Uint8Array<ArrayBuffer>} text
 * @param {boolean} isWhole
 * @returns {Promise<number>} the text's number
 */
export async function append(info, text, isWhole) {
  const number = await transact("readwrite", (store) => {
    // A tab that only looks must not take back that another has worked on the study.
    if (isWhole || info.isKept) store("studies").put(info);
    return store("texts").add(record(info.id, text, isWhole));
  });
  channel.postMessage({ changed: info.id });
  return Number(number);
}

/**
 * Puts a study's whole text in the place of the texts that it was made from.
 * @param {Stored[]} old
 * @param {Uint8Array<ArrayBuffer>} text
 */
export async function fold(old, text) {
  const last = old.at(-1);
  if (!last) return;
  await transact("readwrite", (store) => {
    for (const { number } of old) store("texts").delete(number);
    return store("texts").put({ ...record(last.study, text, true), number: last.number });
  });
}

/** @param {string} id */
export async function remove(id) {
  const old = await texts(id);
  await transact("readwrite", (store) => {
    for (const { number } of old) store("texts").delete(number);
    return store("studies").delete(id);
  });
  channel.postMessage({ removed: id });
}

/** @type {(id: string) => Promise<Stored[]>} */
export const texts = (id) =>
  transact("readonly", (store) => store("texts").index("study").getAll(id));

/** @type {(info: StudyInfo) => Promise<unknown>} */
export const relabel = (info) => transact("readwrite", (store) => store("studies").put(info));

/** @type {(id: string) => Promise<StudyInfo | undefined>} */
export const info = (id) => transact("readonly", (store) => store("studies").get(id));

/** @returns {Promise<StudyInfo[]>} the latest first */
export async function studies() {
  const all = await transact("readonly", (store) => store("studies").getAll());
  return all.sort((a, b) => b.time - a.time);
}

/** @type {() => Promise<Collection[]>} */
export const collections = () => transact("readonly", (store) => store("collections").getAll());

/** @type {(collection: Collection) => Promise<unknown>} */
export const keepCollection = (collection) =>
  transact("readwrite", (store) => store("collections").put(collection));

/** @type {(name: string) => Promise<unknown>} */
export const dropCollection = (name) =>
  transact("readwrite", (store) => store("collections").delete(name));
