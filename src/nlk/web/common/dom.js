// Building and updating the page. Text only ever goes in as text, never as markup.

import { keyOf } from "./keyboard.js";

/** @type {WeakMap<EventTarget, Record<string, Function>>} What `set` has attached, by event type. */
const listeners = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  listeners.get(ownerOf(event))?.[event.type]?.(event);
}

/**
 * @param {Node} node
 * @param {Record<string, Function>} byType They replace all that it had.
 */
function listen(node, byType) {
  listeners.set(node, byType);
  for (const type of Object.keys(byType)) node.addEventListener(type, dispatch);
}

/**
 * The element whose listener is running. `fill` may hand a listener to an older twin of the
 * element that it was made for, so it should find its element this way.
 * @param {Event} event
 */
export function ownerOf(event) {
  return /** @type {HTMLElement} */ (event.currentTarget);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, unknown>} attributes A function is a listener; false and null remove.
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      listen(element, { ...listeners.get(element), [name.slice(2)]: value });
    } else if (value === false || value === null || value === undefined) {
      element.removeAttribute(name);
    } else {
      const text = value === true && !name.startsWith("aria-") ? "" : String(value);
      if (element.getAttribute(name) !== text) element.setAttribute(name, text);
    }
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * Replaces the children. If their markup is the same the old nodes stay, so that the focus and a
 * screen reader keep their place, and take over the new ones' listeners and values.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const nodes = children.flatMap((child) =>
    child ? [typeof child === "string" ? new Text(child) : child] : [],
  );
  const old = element.childNodes;
  if (old.length !== nodes.length || nodes.some((node, at) => !node.isEqualNode(old[at]))) {
    element.replaceChildren(...nodes);
  } else {
    nodes.forEach((node, at) => takeOver(old[at], node));
  }
  return element;
}

/**
 * Copies what markup does not show, from a tree to its twin.
 * @param {Node} kept
 * @param {Node} fresh
 */
function takeOver(kept, fresh) {
  if (kept === fresh) return;
  if (listeners.has(kept) || listeners.has(fresh)) listen(kept, listeners.get(fresh) ?? {});
  if (kept instanceof HTMLSelectElement) kept.value = /** @type {typeof kept} */ (fresh).value;
  if (kept instanceof HTMLInputElement) kept.checked = /** @type {typeof kept} */ (fresh).checked;
  fresh.childNodes.forEach((child, at) => takeOver(kept.childNodes[at], child));
}

/**
 * Keeps one child for each item, and reuses it for as long as its key is listed.
 * @template T
 * @template {HTMLElement} E
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T) => string | number} identify
 * @param {(item: T) => E} create
 * @param {(element: E, item: T) => void} [update]
 */
export function list(parent, items, identify, create, update) {
  const wanted = new Set(items.map((item) => String(identify(item))));
  /** @type {Map<string | undefined, E>} */
  const kept = new Map();
  for (const child of /** @type {E[]} */ ([...parent.children])) {
    if (wanted.has(child.dataset.key ?? "")) kept.set(child.dataset.key, child);
    else child.remove();
  }
  items.forEach((item, at) => {
    const key = String(identify(item));
    const element = kept.get(key) ?? set(create(item), { "data-key": key });
    if (parent.children[at] !== element) parent.insertBefore(element, parent.children[at] ?? null);
    update?.(element, item);
  });
}

/**
 * @param {Child} label
 * @param {() => unknown} action If it returns a promise, taps are ignored until that settles.
 * @param {Record<string, unknown>} attributes
 */
export function button(label, action, attributes = {}) {
  let busy = false;
  const onclick = (/** @type {Event} */ event) => {
    // aria-disabled, unlike disabled, lets a button keep the focus.
    if (busy || ownerOf(event).getAttribute("aria-disabled") === "true") return;
    const result = action();
    busy = result instanceof Promise;
    if (result instanceof Promise) void result.finally(() => (busy = false));
  };
  return h("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {[string, string][]} options Each value and its label.
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 */
export function choice(label, options, value, onChange) {
  const onchange = (/** @type {Event} */ event) =>
    onChange(/** @type {HTMLSelectElement} */ (ownerOf(event)).value);
  const select = h(
    "select",
    { onchange },
    ...options.map(([option, text]) => h("option", { value: option }, text)),
  );
  select.value = value;
  return { element: h("label", { class: "field" }, h("span", {}, label), select), select };
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function toggle(label, checked, onChange) {
  const onchange = (/** @type {Event} */ event) =>
    onChange(/** @type {HTMLInputElement} */ (ownerOf(event)).checked);
  const input = h("input", { type: "checkbox", checked, onchange });
  return { element: h("label", { class: "field" }, h("span", {}, label), input), input };
}

/**
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    // Safari reports the Enter that ends an IME's composition only by this key code.
    if (event.key === "Enter" && event.keyCode === 229) event.preventDefault();
  };
  return h("form", { class: "row", onsubmit, onkeydown }, ...children);
}

/**
 * Keyboard shortcuts for the page. They rest while someone types or a dialog is open.
 * @param {(key: string, event: KeyboardEvent) => boolean} act True if it used the key, which is
 *   named as `keyOf` names it.
 */
export function shortcuts(act) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    if (target.closest("input:not([type=checkbox]), select, textarea")) return;
    if (act(keyOf(event), event)) event.preventDefault();
  });
}
