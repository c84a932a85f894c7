// How time and memory grow with the size of the input, and with the number of calls.
import { Buffer } from 'node:buffer'
import { Checker } from '../plugin/checker.js'
import { currentGeneration, instance, liveCore } from '../plugin/core/instance.js'
import { agentCommands } from './commands.js'
import { commandShapes, outcomeShapes } from './shapes.js'
import { duration, megabytes, race, times } from './timing.js'

const checker = new Checker({ platform: 'windows' })
const LIMIT = 12
// Below these, the clock's noise and the allocator's pages would decide the ratio.
const FLOOR = { ms: 0.05, bytes: 256 * 1024 }
// A shape this slow at one size would take minutes at the next.
const HOPELESS_MS = 500

const BLANK_PAGE = Buffer.alloc(4096)

const moduleBytes = () => liveCore().linearMemory().buffer.byteLength

/** The bytes of the pages that have been written to. The system gives the others no memory. */
function usedBytes() {
  const memory = Buffer.from(liveCore().linearMemory().buffer)
  let used = 0
  for (let at = 0; at < memory.length; at += BLANK_PAGE.length) {
    if (!BLANK_PAGE.equals(memory.subarray(at, at + BLANK_PAGE.length))) used += BLANK_PAGE.length
  }
  return used
}

/** A module gives no page back, so what a fresh instance comes to use is the peak. */
function peakBytes(work) {
  instance.faulted = true
  checker.check('true')
  const before = usedBytes()
  work()
  return usedBytes() - before
}

function growth(work, call, shape) {
  const costs = []
  let faulted = false
  for (const size of [1e4, 1e5, 1e6]) {
    const input = shape(size)
    const bytes = peakBytes(() => call(input))
    const generation = currentGeneration()
    const [ms] = race([() => call(input)], { passes: 3, warmUpMs: 20 })
    faulted ||= currentGeneration() !== generation
    costs.push({ size, ms, bytes })
    if (ms > HOPELESS_MS) break
  }
  const worst = (key) =>
    Math.max(...costs.slice(1).map((cost, index) => cost[key] / Math.max(costs[index][key], FLOOR[key])), 0)
  const { size, ms, bytes } = costs.at(-1)
  const largest = `${duration(ms)} and ${megabytes(bytes)} for ${megabytes(size)}`
  return {
    work,
    measured: `time ${times(worst('ms'))}, memory ${times(worst('bytes'))}; ${largest}${faulted ? '; the module faulted' : ''}`,
    goal: `at most ${LIMIT}x for 10x`,
    met: size === 1e6 && !faulted && worst('ms') <= LIMIT && worst('bytes') <= LIMIT,
  }
}

/** The worse of the steps from 10 KB to 100 KB and on to 1 MB. `shape` selects the shapes whose names hold it. */
export function* linearity({ shape: wanted = '' }) {
  for (const [method, shapes] of Object.entries({ check: commandShapes, hint: outcomeShapes })) {
    for (const [name, shape] of Object.entries(shapes)) {
      const work = `\`${method}\`: ${name}`
      if (work.includes(wanted)) yield growth(work, (input) => checker[method](input), shape)
    }
  }
}

export function* leak({ corpus }) {
  const commands = ['bash', 'powershell'].flatMap((dialect) => agentCommands(dialect, corpus))
  const usedAfter = (checks) => {
    for (let index = 0; index < checks; index++) checker.check(commands[index % commands.length])
    globalThis.gc()
    return { module: moduleBytes(), heap: process.memoryUsage().heapUsed }
  }
  // Earlier rows have grown the memory, and a leak could hide in that room.
  instance.faulted = true
  const [before, after] = [usedAfter(20_000), usedAfter(100_000)]
  const [module, heap] = [after.module - before.module, after.heap - before.heap]
  yield {
    work: 'memory growth over 100,000 checks',
    measured: `module ${module} bytes, JavaScript heap ${heap} bytes`,
    goal: 'none (under a byte a check)',
    met: module + heap < 100_000,
  }
}
