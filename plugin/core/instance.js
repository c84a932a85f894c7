// The WebAssembly instance: loading it, handing it text, and replacing it after a fault.
import { Buffer } from 'node:buffer'
import { readFileSync } from 'node:fs'
import * as core from '../generated/core.js'

core.initSync({ module: readFileSync(new URL('../generated/core_bg.wasm', import.meta.url)) })

/**
 * A trap or a stack overflow leaves the instance's memory in an unknown state. Whoever catches one sets `faulted`,
 * which unlike a call needs no room on the stack, and the next use replaces the instance.
 */
export const instance = { faulted: false }

let generation = 0
let views = viewsOfMemory()

/** Counts the instances so far. An object of the core lives only as long as this number stays the same. */
export function currentGeneration() {
  if (instance.faulted) {
    core.__wbg_reset_state()
    views = viewsOfMemory()
    generation += 1
    instance.faulted = false
  }
  return generation
}

/** The core's functions, on an instance that has not faulted. */
export function liveCore() {
  currentGeneration()
  return core
}

function viewsOfMemory() {
  // Before the views, since the first call makes the memory grow.
  const address = core.inputAddress()
  const { buffer } = core.linearMemory()
  return {
    input: Buffer.from(buffer, address, core.inputCapacity()),
    bytes: Buffer.from(buffer),
    words: new Uint32Array(buffer),
  }
}

/** Views of the core's memory. They are emptied whenever it grows, and then made again. */
export function memory() {
  if (views.words.length === 0) views = viewsOfMemory()
  return views
}

/**
 * Copies text into the core's input buffer, as far as it fits.
 * @param {string} text
 * @returns {number} the bytes written
 */
export function writeInput(text) {
  return memory().input.write(text)
}

/** The core's fixed names and sentences. */
export const texts = core.texts()
