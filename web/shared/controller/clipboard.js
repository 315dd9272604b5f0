/**
 * Call it within the click, before any `await`: WebKit refuses to copy once the click is over.
 * Text that has yet to be fetched is passed as a promise, and if that fails, so does this.
 * @param {string | Promise<string>} text
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copyText(text) {
  const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
  blob.catch(() => {}); // the failure is thrown below
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return copyByCommand(await text);
  }
}

/**
 * Plain http on a LAN has no clipboard API, only the old command.
 * @param {string} text
 */
function copyByCommand(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}
