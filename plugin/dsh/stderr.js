// dsh's logger is shown nowhere, so what the user must know goes to stderr.

/** @param {string} message */
export function tellUser(message) {
  process.stderr.write(`dsh-niubash-only: ${message}\n`)
}
