// Requests over HTTP. A refusal is thrown as the server wrote it.

/**
 * @param {string} path
 * @param {unknown} [body] Makes it a POST. A file goes as it is, and anything else as JSON.
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const post = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${path}`, body === undefined ? {} : post);
  const answer = await response.json();
  if (!response.ok) throw answer;
  return answer;
}
