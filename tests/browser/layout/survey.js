// Measures a page in one pass: its lines of text, its controls and its opaque boxes.
// The auditor's files are run together as one script; see screens.py.

const CONTROLS = `button, a[href], input, select, textarea, summary, label:has(input[type=radio]),
  label:has(input[type=checkbox]), [role=button], [role=tab], [role=radio], [role=switch]`;
// Of a font's size, about this much has ink. The rest of a line's box is air.
const INK = 0.8;

/**
 * Each item has its `element`, its `box` and its `place`, which holds:
 * `clips`, the boxes around it that cut or scroll their content, innermost first;
 * `frame`, the nearest ancestor that scrolls or stays put while the page scrolls;
 * `control`, the control that it is laid out in; and `notice`, the passing message that it is in.
 */
function survey(root) {
  const found = { lines: [], controls: [], painted: [] };
  const range = document.createRange();

  function readText(node, style, place) {
    const element = node.parentElement;
    const size = parseFloat(style.fontSize);
    range.selectNodeContents(node);
    for (const { left, right, top, height } of range.getClientRects()) {
      if (right - left < 1) continue;
      const air = element instanceof SVGElement ? height / 5 : (height - size * INK) / 2;
      const box = { left, right, top: top + air, bottom: top + height - air };
      found.lines.push({ element, node, box, place, size, text: node.data.trim() });
    }
  }

  function visit(element, outer) {
    const style = getComputedStyle(element);
    if (style.display === "none" || style.opacity === "0") return;
    const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
    const box = { left, right, top, bottom, width, height }; // Much quicker to read than a DOMRect.
    if (isForScreenReaders(style, box)) return;
    const place = placeOf(element, style, outer);
    const shown = style.visibility === "visible";
    if (shown && box.width && box.height) {
      if (element.matches(CONTROLS) && !element.parentElement.closest("label")?.matches(CONTROLS))
        found.controls.push({ element, box, place, style });
      if (element.matches("svg, img") || isOpaque(style))
        found.painted.push({ element, box, place });
    }
    if (element.matches("select, textarea")) return;
    const inner = placeWithin(element, style, box, place);
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child, inner);
      else if (shown && child.nodeType === Node.TEXT_NODE && child.data.trim())
        readText(child, style, inner);
    }
  }

  const clips = [viewport(!pageIsLocked())];
  visit(root, { clips, positionedClips: clips, frame: document.documentElement });
  return found;
}

function childrenOf(element) {
  if (element.matches("details:not([open])")) return element.querySelectorAll(":scope > summary");
  return element.matches("svg") ? element.querySelectorAll("text") : element.childNodes;
}

/** A positioned element escapes the boxes that lie between it and its containing block. */
function placeOf(element, { position }, outer) {
  if (position === "static" || position === "relative") return outer;
  if (position === "sticky") return { ...outer, frame: element, pinned: true };
  if (position === "absolute") return { ...outer, clips: outer.positionedClips, control: null };
  const notice = outer.notice ?? (element.matches("[role=alert], [role=status]") ? element : null);
  return { clips: [viewport(false)], frame: element, pinned: true, notice };
}

function placeWithin(element, style, box, place) {
  const inner = { ...place };
  const cuts = style.overflowX !== "visible" || style.overflowY !== "visible";
  if (cuts && element !== document.body && element instanceof HTMLElement && element.clientWidth) {
    const clip = clipOf(element, style, box);
    inner.clips = [clip, ...place.clips];
    if (clip.x === "scrolls" || clip.y === "scrolls") inner.frame = element;
  }
  if (style.position !== "static" || style.transform !== "none")
    inner.positionedClips = inner.clips;
  if (element.matches(CONTROLS) && style.display !== "inline") inner.control = { element, box };
  return inner;
}

function clipOf(element, style, box) {
  const way = (overflow, content, room) => {
    if (overflow === "visible") return "open";
    return ["auto", "scroll"].includes(overflow) && content > room + 1 ? "scrolls" : "cuts";
  };
  return {
    element,
    box,
    x: way(style.overflowX, element.scrollWidth, element.clientWidth),
    y: way(style.overflowY, element.scrollHeight, element.clientHeight),
  };
}

/** A page may scroll down, but never sideways. */
function viewport(scrolls) {
  const element = document.documentElement;
  const box = { left: 0, top: 0, right: element.clientWidth, bottom: element.clientHeight };
  const long = element.scrollHeight > element.clientHeight + 1;
  return { element, box, x: "cuts", y: scrolls && long ? "scrolls" : "cuts" };
}

function pageIsLocked() {
  const locks = (element) => ["hidden", "clip"].includes(getComputedStyle(element).overflowY);
  return locks(document.documentElement) || locks(document.body);
}

function isForScreenReaders(style, box) {
  return box.width <= 1 && box.height <= 1 && style.position === "absolute" && box.width > 0;
}

function isOpaque({ backgroundColor, backgroundImage }) {
  const alpha = /(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(backgroundColor)?.[1] ?? 1;
  return alpha >= 0.5 || backgroundImage !== "none";
}
