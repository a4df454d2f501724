// Which key a press stands for, on any keyboard layout.

const TYPED_AS_MEANT = /^[\p{Script=Latin}\x20-\x7e]$/u;

/**
 * The Latin letter that was typed, in lower case, as on AZERTY or Dvorak. Where the layout or an
 * input method types another script, it is the letter that QWERTY has in that place. Other keys
 * keep their names, such as "Enter".
 * @param {Pick<KeyboardEvent, "key" | "code">} event
 */
export function keyOf({ key = "", code = "" }) {
  const typed = key.normalize("NFKC"); // A Japanese input method types full-width letters.
  if (TYPED_AS_MEANT.test(typed)) return typed.toLowerCase();
  // A letter's place may be mapped to a named key, which says more than these three.
  const isNamed = /^[A-Z]\w+$/.test(key) && !["Process", "Dead", "Unidentified"].includes(key);
  return (!isNamed && /^Key([A-Z])$/.exec(code)?.[1].toLowerCase()) || key;
}
