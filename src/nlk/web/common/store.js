// What the browser keeps between visits. Every tab shares it and any of it may be damaged, so
// nothing is cached: each read is checked, and each change starts from what is there now. Where
// storage is blocked or full, a value lasts until the page closes.

const PREFIX = "nlk.1.";

/** @type {Map<string, string>} What this page could not write, by key. */
const unsaved = new Map();

/**
 * One value in the browser's storage.
 * @template T
 */
export class Stored {
  #key;
  #clean;

  /**
   * @param {string} name
   * @param {(found: unknown) => T} clean Makes a sound value of anything, and of null the default.
   */
  constructor(name, clean) {
    this.#key = PREFIX + name;
    this.#clean = clean;
    addEventListener("storage", (event) => this.#concerns(event) && unsaved.delete(this.#key));
  }

  get() {
    return this.#clean(this.#read());
  }

  /**
   * @param {T} value
   * @returns {boolean} Whether it will outlast the page.
   */
  set(value) {
    return this.#write(value);
  }

  /** @param {(now: T) => T} change */
  update(change) {
    return this.#write(change(this.get()));
  }

  /**
   * Changes some fields of an object. The others stay as they are stored, or unset.
   * @param {Partial<T>} changes
   */
  patch(changes) {
    return this.#write({ ...asObject(this.#read()), ...changes });
  }

  /**
   * Calls the listener when another tab has changed the value, or may have while this page slept
   * in the back-forward cache.
   * @param {() => unknown} listener
   */
  watch(listener) {
    addEventListener("storage", (event) => this.#concerns(event) && listener());
    addEventListener("pageshow", (event) => event.persisted && listener());
  }

  /** @param {StorageEvent} event It has no key when everything was cleared. */
  #concerns({ key }) {
    return key === null || key === this.#key;
  }

  /** @returns {unknown} */
  #read() {
    try {
      return JSON.parse(unsaved.get(this.#key) ?? localStorage.getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {unknown} value */
  #write(value) {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(this.#key, text);
      unsaved.delete(this.#key);
      return true;
    } catch {
      unsaved.set(this.#key, text);
      return false;
    }
  }
}

/** Whether the browser takes a small write just now. */
export function canStore() {
  try {
    localStorage.setItem(`${PREFIX}probe`, "true");
    localStorage.removeItem(`${PREFIX}probe`);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {unknown} found
 * @returns {Record<string, unknown>}
 */
export function asObject(found) {
  return typeof found === "object" && !Array.isArray(found) ? { ...found } : {};
}

/**
 * @param {unknown} found
 * @returns {unknown[]}
 */
export function asArray(found) {
  return Array.isArray(found) ? found : [];
}

/**
 * The fields of `defaults`, each as it was found if it has the right type and an allowed value.
 * @template {object} T
 * @param {unknown} found
 * @param {T} defaults
 * @param {Record<string, readonly unknown[]>} allowed For the fields that have a list of values.
 * @returns {T}
 */
export function withDefaults(found, defaults, allowed = {}) {
  const given = asObject(found);
  const fields = Object.entries(defaults).map(([name, otherwise]) => {
    const value = given[name];
    const sound = allowed[name]?.includes(value) ?? typeof value === typeof otherwise;
    return [name, sound ? value : otherwise];
  });
  return Object.fromEntries(fields);
}
