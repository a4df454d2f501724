// Back closes a dialog, and leaves the page only when none is open.
//
// The first dialog adds a spare entry to the history, on which the page then stays. Taking it away
// when the dialog closes would race with whatever navigation the dialog's button starts.

/** @param {"page" | "spare" | null} entry */
const marked = (entry) => ({ ...history.state, entry });

export function catchBack() {
  if (history.state?.entry === "spare") return;
  history.replaceState(marked("page"), "");
  history.scrollRestoration = "manual";
  history.pushState(marked("spare"), "");
  history.scrollRestoration = "auto";
}

/** The dialog that lies on top, if any is open. */
export const topDialog = () =>
  [...document.querySelectorAll("dialog")].filter(({ open }) => open).at(-1);

addEventListener("popstate", ({ state }) => {
  if (state?.entry !== "page") return;
  const dialog = topDialog();
  if (dialog) {
    dialog.close();
    history.forward();
  } else {
    history.replaceState(marked(null), "");
    history.back();
  }
});
