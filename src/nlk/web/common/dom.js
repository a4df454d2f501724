// Building and updating the page. Text only ever goes in as text, never as markup.

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, unknown>} attributes A function is a listener; false and null remove.
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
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
 * Replaces the children, unless they are the same: a screen reader must not lose its place.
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
  }
  return element;
}

/**
 * Keeps one child for each item, and reuses it for as long as its key is listed.
 * @template T
 * @template {HTMLElement} E
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T) => string | number} keyOf
 * @param {(item: T) => E} create
 * @param {(element: E, item: T) => void} [update]
 */
export function list(parent, items, keyOf, create, update) {
  const wanted = new Set(items.map((item) => String(keyOf(item))));
  /** @type {Map<string | undefined, E>} */
  const kept = new Map();
  for (const child of /** @type {E[]} */ ([...parent.children])) {
    if (wanted.has(child.dataset.key ?? "")) kept.set(child.dataset.key, child);
    else child.remove();
  }
  items.forEach((item, at) => {
    const key = String(keyOf(item));
    const element = kept.get(key) ?? set(create(item), { "data-key": key });
    if (parent.children[at] !== element) parent.insertBefore(element, parent.children[at] ?? null);
    update?.(element, item);
  });
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Record<string, unknown>} attributes
 */
export function button(label, action, attributes = {}) {
  // aria-disabled, unlike disabled, lets a button keep the focus.
  const onclick = () => element.getAttribute("aria-disabled") !== "true" && action();
  /** @type {HTMLButtonElement} */
  const element = h("button", { type: "button", class: "button", onclick, ...attributes }, label);
  return element;
}

/**
 * @param {string} label
 * @param {[string, string][]} options Each value and its label.
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 */
export function choice(label, options, value, onChange) {
  const select = h(
    "select",
    { onchange: () => onChange(select.value) },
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
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "checkbox", checked, onchange: () => onChange(input.checked) });
  return { element: h("label", { class: "field" }, h("span", {}, label), input), input };
}

/**
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(submit, ...children) {
  const element = h("form", { class: "row" }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  element.addEventListener("keydown", (event) => {
    // Safari reports the Enter that ends an IME's composition only by this key code.
    if (event.key === "Enter" && event.keyCode === 229) event.preventDefault();
  });
  return element;
}

/**
 * Keyboard shortcuts for the page. They rest while someone types or a dialog is open.
 * @param {(key: string, event: KeyboardEvent) => boolean} act True if it used the key.
 */
export function shortcuts(act) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (
      event.defaultPrevented ||
      target.closest("input:not([type=checkbox]), select, textarea, dialog")
    )
      return;
    if (act(event.key.length === 1 ? event.key.toLowerCase() : event.key, event)) {
      event.preventDefault();
    }
  });
}
