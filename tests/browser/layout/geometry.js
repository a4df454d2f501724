// Questions about the items of a survey: what is cut, what meets what, and what takes a tap.

// Rounding moves an edge by up to this many pixels.
const SLACK = 1;
const AXES = [
  ["x", "left", "right", "scrollLeft"],
  ["y", "top", "bottom", "scrollTop"],
];

const widthOf = (box) => box.right - box.left;
const heightOf = (box) => box.bottom - box.top;
const holds = (outer, inner) => !outer.text && outer.element.contains(inner.element);
const pointIn = (box, x, y) => [box.left + x * widthOf(box), box.top + y * heightOf(box)];

/** How far a box sticks out of another. */
function excess(box, room) {
  const { left, right, top, bottom } = room;
  return Math.max(left - box.left, box.right - right, top - box.top, box.bottom - bottom);
}

function intersection(a, b) {
  const left = Math.max(a.left, b.left);
  const right = Math.min(a.right, b.right);
  const top = Math.max(a.top, b.top);
  const bottom = Math.min(a.bottom, b.bottom);
  return right - left > SLACK && bottom - top > SLACK ? { left, right, top, bottom } : null;
}

/** The box that cuts part of an item off so that no scrolling brings it back, if one does. */
function cutBy({ box, place }) {
  for (const [axis, start, end, scrolled] of AXES) {
    let [from, to] = [box[start], box[end]];
    for (const clip of place.clips) {
      const [first, last] = [clip.box[start], clip.box[end]];
      if (clip[axis] === "cuts" && (from < first - SLACK || to > last + SLACK)) return clip;
      if (clip[axis] !== "scrolls") continue;
      if (from < first - Math.abs(clip.element[scrolled]) - SLACK) return clip;
      [from, to] = [first, Math.min(last, first + to - from)];
    }
  }
  return null;
}

/** The box that has to be scrolled before all of an item shows, if one does. */
function scrolledOutOf({ box, place }) {
  const hides = (clip, [axis, start, end]) =>
    clip[axis] === "scrolls" &&
    (box[start] < clip.box[start] - SLACK || box[end] > clip.box[end] + SLACK);
  return place.clips.find((clip) => AXES.some((axis) => hides(clip, axis)));
}

/** What shows of an item's box, leaving aside the clips from `frame` outwards. */
function shownPart({ box, place }, frame) {
  let part = box;
  for (const clip of place.clips) {
    if (!part || clip.element.contains(frame)) break;
    part = intersection(part, clip.box);
  }
  return part;
}

/** Where two items lie on each other. What can be scrolled from under a pinned bar does not. */
function meeting(a, b) {
  if (!intersection(a.box, b.box) || holds(a, b) || holds(b, a)) return null;
  const slidesUnder = (one, other) =>
    other.place.pinned &&
    one.place.clips.some((clip) => clip.y === "scrolls" && clip.element === one.place.frame);
  if (a.place.frame !== b.place.frame && (slidesUnder(a, b) || slidesUnder(b, a))) return null;
  const [ours, theirs] = [shownPart(a, b.element), shownPart(b, a.element)];
  return ours && theirs && intersection(ours, theirs);
}

/** Runs `look` with the element scrolled to the middle, and tells it how far that moved it. */
function scrolledTo(element, look) {
  const scrolls = [];
  for (let up = element.parentElement; up; up = up.parentElement)
    scrolls.push([up, up.scrollLeft, up.scrollTop]);
  const before = element.getBoundingClientRect();
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const after = element.getBoundingClientRect();
  const seen = look(after.left - before.left, after.top - before.top);
  for (const [up, left, top] of scrolls) up.scrollTo({ left, top, behavior: "instant" });
  return seen;
}

const belongsTo = (hit, control) =>
  control.contains(hit) || hit?.closest("label")?.control === control;
const takesTap = (control, x, y) => belongsTo(document.elementFromPoint(x, y), control);

/** Whatever takes a tap that is aimed at the middle half of a control. */
function tapThief(element) {
  const boxes = [...element.getClientRects()];
  const spots = [0.5, 0.25, 0.75].flatMap((at) => boxes.map((box) => pointIn(box, at, at)));
  for (const [x, y] of spots) {
    const hit = document.elementFromPoint(x, y);
    if (hit && !belongsTo(hit, element)) return hit;
  }
  return null;
}

/** Whether a cross of this size fits into the part of a fanned card that takes its taps. */
function hasRoomForTap(element, size, likelySpot) {
  const box = element.getBoundingClientRect();
  const arm = (size - SLACK) / 2;
  const fits = (x, y) =>
    [x + arm, x - arm].every((end) => takesTap(element, end, y)) &&
    [y + arm, y - arm].every((end) => takesTap(element, x, end));
  if (fits(...likelySpot)) return true;
  for (let y = box.top + size * 0.6; y <= box.bottom - arm; y += size / 4)
    for (let x = box.left + arm - SLACK; x <= box.right - arm + SLACK; x += SLACK / 2)
      if (fits(x, y)) return true;
  return false;
}

/** Whether `upper` is painted over `lower` in this box, whichever of them takes taps. */
function liesOver(upper, lower, box) {
  const untouchable = [upper, lower].filter(
    (one) => getComputedStyle(one).pointerEvents === "none",
  );
  const styles = untouchable.map(({ style }) => style.pointerEvents);
  for (const { style } of untouchable) style.pointerEvents = "auto";
  const [x, y] = pointIn(box, 0.5, 0.5);
  const look = (right, down) => document.elementsFromPoint(x + right, y + down);
  const here = look(0, 0);
  const stack = here.includes(lower) ? here : scrolledTo(lower, look);
  untouchable.forEach(({ style }, at) => (style.pointerEvents = styles[at]));
  return stack.includes(upper) && stack.indexOf(upper) < stack.indexOf(lower);
}
