// What the browser remembers. Where it refuses to, things last until the page closes.

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    const text = unsaved.get(name) ?? localStorage.getItem(`nlk.1.${name}`);
    return JSON.parse(text ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast the page.
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`nlk.1.${name}`, JSON.stringify(value));
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, JSON.stringify(value));
    return false;
  }
}
