// The checks that what matters at a moment is there, and is seen without scrolling.

function* needsScrolling({ lines, controls }, board) {
  const below = board.getBoundingClientRect().bottom + scrollY - innerHeight;
  if (below > SLACK) return yield ["scrolls", `the board ends ${Math.round(below)} px too low`];
  for (const item of [...controls, ...lines]) {
    const clip = board.contains(item.element) && scrolledOutOf(item);
    // Notes, such as the log, may scroll in a region of their own.
    const isNote = clip && clip.element.matches("[tabindex='0']") && !item.element.closest(MOVES);
    if (clip && !isNote) yield ["scrolls", `${describe(item)} is out of view in ${edgeOf(clip)}`];
  }
}

function* notInView(what, items) {
  const lost = items.find(scrolledOutOf);
  if (!items.length) yield ["missing", `${what} does not show`];
  else if (lost) yield ["scrolls", `${describe(lost)} is out of view`];
}

/** `buttons` and `texts` have a pattern for each key, to be matched without any white space. */
function* notShown({ lines, controls }, { shows = [], buttons = {}, texts = {} }) {
  const squeezed = (text) => text.replace(/\s/g, "");
  for (const selector of shows) {
    const items = [...controls, ...lines].filter(({ element }) => element.closest(selector));
    yield* notInView(selector, items);
  }
  for (const [key, pattern] of Object.entries(buttons)) {
    const isNamed = ({ element }) =>
      squeezed(element.ariaLabel ?? element.textContent).match(`^(${pattern})$`);
    yield* notInView(`the button ${key}`, controls.filter(isNamed).slice(0, 1));
  }
  const inView = new Set(lines.filter((line) => !scrolledOutOf(line)).map(({ node }) => node));
  const reading = squeezed([...inView].map(({ data }) => data).join(""));
  for (const [key, pattern] of Object.entries(texts))
    if (!reading.match(pattern)) yield ["missing", `the text ${key} is not in view`];
}
