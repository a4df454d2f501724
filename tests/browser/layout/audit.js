// Finds the faults in a page's layout, as it stands now.

const TARGET = 24;
const SMALLEST_TEXT = 8;
const HAND = ".board [data-card]";
// What a passing message must leave in view.
const MOVES = ".board [data-card], .board [data-move]";
// Cards lie on each other by design: in a hand, in a trick and in pictures.
const CARDS = ".card, [data-card]";

const pen = document.createElement("canvas").getContext("2d");

/**
 * `live` says that the board must fit the screen, as it always must on the player's turn.
 * `wanted` lists more that must be in view: see notShown().
 * Returns the `faults`, each a kind and a description, and where the hand's `cards` lie.
 */
function audit({ live = false, ...wanted } = {}) {
  const layer = openLayer();
  const page = survey(layer ?? document.body);
  const board = !layer && document.querySelector(live ? ".board" : ".board[data-active]");
  const faults = [
    ...cutText(page),
    ...coveredText(page),
    ...badControls(page),
    ...lookAlikes(page),
    ...(board ? needsScrolling(page, board) : []),
    ...notShown(page, wanted),
  ];
  const cards = page.controls
    .filter(({ element }) => element.matches(HAND))
    .map(({ element, box }) => [element.dataset.card, [box.left + scrollX, box.top + scrollY]]);
  return { faults, cards: Object.fromEntries(cards) };
}

/** Ends the animations, and lets a frame pass so that their handlers and resize handlers run. */
async function settle() {
  for (const animation of document.getAnimations())
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  const afterFrame = new MessageChannel();
  requestAnimationFrame(() => afterFrame.port2.postMessage(null));
  await new Promise((done) => (afterFrame.port1.onmessage = done));
}

/** A dialog or a menu is meant to cover the page, so only it is audited. */
function openLayer() {
  const opener = document.querySelector("[aria-expanded=true]");
  const menu =
    opener &&
    (document.getElementById(opener.getAttribute("aria-controls")) ?? opener.nextElementSibling);
  const floats = menu && ["absolute", "fixed"].includes(getComputedStyle(menu).position);
  return [...document.querySelectorAll("dialog:modal")].pop() ?? (floats ? menu : null);
}

function nameOf(element, text = element.getAttribute("aria-label") ?? element.textContent) {
  const named = element.closest("[class]:not([class='']), [data-card]") ?? element;
  const { card, move, seat } = named.dataset;
  const which = card ?? move ?? seat;
  const inner = named === element ? "" : ` ${element.localName}`;
  const selector =
    [named.localName, ...named.classList].join(".") + (which ? `[${which}]` : "") + inner;
  return text.trim() ? `${selector} "${text.trim().slice(0, 40)}"` : selector;
}

const describe = ({ element, text }) => nameOf(element, text);
const edgeOf = ({ element }) =>
  element === document.documentElement ? "the screen" : nameOf(element, "");

function* cutText({ lines, controls }) {
  for (const line of lines) {
    const [clip, { control }] = [cutBy(line), line.place];
    if (clip) yield ["clipped", `${describe(line)} is cut by ${edgeOf(clip)}`];
    else if (control && excess(line.box, control.box) > SLACK && !line.element.closest(CARDS))
      yield ["clipped", `${describe(line)} spills out of ${edgeOf(control)}`];
    if (line.size < SMALLEST_TEXT && line.element instanceof HTMLElement)
      yield ["clipped", `${describe(line)} is too small to read`];
  }
  for (const { element, style } of controls) {
    const text = element.selectedOptions?.[0]?.text ?? (!element.value && element.placeholder);
    if (!text) continue;
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const arrow = element.matches("select") && style.appearance !== "none" ? 16 : 0;
    const padding = parseFloat(style.paddingLeft) + parseFloat(style.paddingRight);
    if (pen.measureText(text).width > element.clientWidth - padding - arrow + SLACK)
      yield ["clipped", `"${text}" does not fit its ${element.localName}`];
  }
}

function* coveredText({ lines, controls, painted }) {
  for (const [index, line] of lines.entries()) {
    const onCard = line.element.closest(CARDS);
    const apart = (other) =>
      other.place.notice !== line.place.notice || (onCard && other.element.closest(CARDS));
    const finds = (items, test = () => true) =>
      items.find((other) => {
        const box = meeting(line, other);
        return box && !apart(other) && test(other, box);
      });
    const text = finds(lines.slice(index + 1), (other) => other.node !== line.node);
    const control = !text && finds(controls);
    const cover =
      !text && !control && finds(painted, (over, box) => liesOver(over.element, line.element, box));
    if (text || control) yield ["overlap", `${describe(line)} meets ${describe(text || control)}`];
    else if (cover) yield ["covered", `${describe(line)} is under ${edgeOf(cover)}`];
  }
}

function* badControls({ controls, painted }) {
  const notices = painted.filter(({ element, place }) => element === place.notice);
  for (const control of controls) {
    const { element, box, style } = control;
    const met = controls.filter((other) => meeting(control, other));
    const fanned = element.matches(HAND) && met.filter((other) => other.element.matches(HAND));
    for (const other of met) {
      if (
        controls.indexOf(other) > controls.indexOf(control) &&
        !(fanned && fanned.includes(other))
      )
        yield ["overlap", `${describe(control)} meets ${describe(other)}`];
    }
    const clip = cutBy(control);
    if (clip && !element.matches(HAND))
      yield ["clipped", `${describe(control)} is cut by ${edgeOf(clip)}`];
    const inSentence = style.display === "inline" && hasTextBeside(element);
    if (Math.min(box.width, box.height) < TARGET - 0.1 && !inSentence)
      yield ["small", `${describe(control)} is ${Math.round(box.width)}×${Math.round(box.height)}`];
    else if (fanned?.length || (clip && element.matches(HAND))) yield* badFannedCard(control);
    else if (style.pointerEvents !== "none") {
      const hidden = scrolledOutOf(control) || tapThief(element);
      const thief = hidden && scrolledTo(element, () => tapThief(element));
      if (thief) yield ["covered", `${nameOf(thief)} takes the tap of ${describe(control)}`];
    }
    const notice = element.matches(MOVES) && notices.find((one) => intersection(box, one.box));
    if (notice) yield ["covered", `${describe(control)} is under ${describe(notice)}`];
  }
}

function hasTextBeside({ parentElement }) {
  return [...parentElement.childNodes].some((node) => node.data?.trim());
}

function badFannedCard(card) {
  const { element } = card;
  const look = () => {
    const index = (element.querySelector(".index") ?? element).getBoundingClientRect();
    if (!hasRoomForTap(element, TARGET, pointIn(index, 0.5, 0.5)))
      return [["small", `under ${TARGET} px of ${describe(card)} take a tap`]];
    const shows = [0.25, 0.75].every((at) => takesTap(element, ...pointIn(index, at, at)));
    return shows ? [] : [["covered", `the index of ${describe(card)} is hidden`]];
  };
  return scrolledOutOf(card) ? scrolledTo(element, look) : look();
}

/** However names are shortened, two seats or two gifts must not read the same. */
function* lookAlikes({ lines }) {
  for (const selector of ["[data-seat]", "[data-move^=give]"]) {
    const owners = new Map();
    for (const { element, text } of lines) {
      const owner = text.includes("…") && element.closest(selector);
      if (owner && (owners.get(text) ?? owner) !== owner)
        yield ["clipped", `two of ${selector} read "${text}"`];
      if (owner) owners.set(text, owner);
    }
  }
}
