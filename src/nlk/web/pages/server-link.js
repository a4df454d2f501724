// Reading the link to a server that someone has typed or pasted.

const LOCAL_HOST = /^(localhost|[\d.]+|\[.*\]|.*\.(local|lan))$/;

/**
 * The http or https URL that was meant, or null if there is none.
 * @param {string} typed A link, a message with one in it, or a host's name.
 */
export function serverLink(typed) {
  const text = typed.normalize("NFKC").trim();
  const whole = /(?:^|[^\w:])(https?:\/\/[!-~]+)/i.exec(text)?.[1].replace(/[.,;:!?)>"']+$/, "");
  // Anything before a colon is another scheme, unless a port follows it.
  if (!whole && (/\s/.test(text) || /^[a-z][\w+.-]*:(?!\d+(\/|$))/i.test(text))) return null;
  try {
    const url = new URL(whole ?? `http://${text}`);
    if (whole) return url.href;
    if (LOCAL_HOST.test(url.hostname) && /[.:]|localhost/.test(text)) return url.href;
    // A bare word is more likely a table's code than a host.
    if (!/[.:]/.test(text)) return null;
    return url.port ? url.href : url.href.replace("http", "https");
  } catch {
    return null;
  }
}
