const SHORTEST_PASS_MS = 30

/**
 * Milliseconds for one call of each of `works`. They take turns, so that a change in the machine's load meets all of
 * them, and each one's fastest pass counts, since load only ever adds time.
 */
export function race(works, { passes = 15, warmUpMs = 500 } = {}) {
  // Also gives V8 the time to optimise both the JavaScript and the WebAssembly.
  const repeats = works.map((work) => Math.ceil(SHORTEST_PASS_MS / timeFor(warmUpMs, work)))
  const fastest = works.map(() => Infinity)
  for (let pass = 0; pass < passes; pass++) {
    for (const [index, work] of works.entries()) {
      const started = performance.now()
      for (let count = 0; count < repeats[index]; count++) work()
      fastest[index] = Math.min(fastest[index], (performance.now() - started) / repeats[index])
    }
  }
  return fastest
}

function timeFor(durationMs, work) {
  const started = performance.now()
  let calls = 0
  do {
    work()
    calls++
  } while (performance.now() - started < durationMs)
  return (performance.now() - started) / calls
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]
}

const round = (value) => Number(value.toPrecision(3))

export const duration = (ms) => (ms < 1 ? `${round(ms * 1000)} µs` : `${round(ms)} ms`)
export const megabytes = (bytes) => `${round(bytes / 1e6)} MB`
export const times = (ratio) => `${round(ratio)}x`
export const change = (ratio) => `${ratio < 1 ? '' : '+'}${((ratio - 1) * 100).toFixed(1)}%`
export const count = (value) => value.toLocaleString('en')
