// Text as a file to be saved.

/** @param {string} text */
export function textFile(text) {
  // Under a text type, some browsers would add .txt to the name that it is saved by.
  return new Blob([text], { type: "application/octet-stream" });
}
