// The parts of dsh that the plugin uses. dsh 0.2 publishes no declarations.
import type { Niubash } from '../executor.js'
import type { ToolKind } from '../generated/core.js'
import type { Takeover } from '../takeover.js'

export type LiveConfig = Record<string, { get(): unknown } | undefined>

export interface Schema {
  dict: Record<string, Schema>
  default(value: unknown): Schema
  volatile(): Schema
  '~standard': { validate(value: unknown): { value: unknown } | { issues: { message: string }[] } }
}

export interface RowOptions {
  id?: string
  name: string
  group?: boolean
  disabled?: unknown
  config?: any
}

export interface Entry {
  options: RowOptions
  parent: { data: RowOptions[] }
  disabledOf(options: RowOptions): boolean
  refresh(): Promise<void>
  update(options: Partial<RowOptions>): Promise<void>
}

export interface Fiber {
  uid: number | null
  state: number
  ctx: Context
  parent: Context
  config: unknown
  entry?: Entry
  runtime: { callback: unknown } | null
  store?: Record<string, { fiber: Fiber } | undefined>
  await(): Promise<unknown>
  restart(): Promise<void>
  dispose(): Promise<void>
}

export interface Agent {
  session: object
}

export interface Policy {
  mode: string
  workspaceRoot: string
}

export interface Tool {
  name: string
  description: string
  parameters: { properties?: Record<string, unknown> }
  execute(args: any, exec: { agent?: Agent; signal: AbortSignal }): Promise<any>
}

export interface Backend {
  type: string
  config?: object
  spawn(spec: { owner: Agent; signal?: AbortSignal }): Promise<unknown>
}

export interface Reader {
  readFrom(offset: number): { text: string; nextOffset: number }
}

export interface ShellRequest {
  command: string
  env?: Record<string, string>
  dshEnv?: Record<string, string>
}

export interface ShellSpec extends ShellRequest {
  workdir: string
  sandboxPolicy: Policy
}

export type Prepare = (signal: AbortSignal) => Promise<string[]>

export interface ShellHandle {
  status: 'running' | 'completed' | 'killed'
  exitCode: number | null
  done: Promise<void>
  sandbox?: { runnerFailed?: boolean }
  observed: { stdout: Reader; stderr: Reader }
  result(): Promise<{ stderr: { text: string } }>
}

interface Services {
  agents: { list(): Agent[] }
  commands: {
    register(command: {
      name: string
      description: string
      input: { hint: string }
      handler(call: { agent: Agent; rawInput: string }): Promise<{ kind: 'success' | 'error'; text: string }>
    }): void
  }
  loader: { entries(): Iterable<Entry>; await(): Promise<void> }
  niubash: Niubash
  niubashTakeover: Takeover
  profileContext: { name: string }
  sandbox: { confine(argv: string[], policy: Policy, signal: AbortSignal): Promise<{ argv: string[] }> }
  sandboxPolicy: { resolve(request: { session?: object }): Policy }
  shell: object
  skills: { register(skill: { name: string; description: string; source: string; content: string }): () => void }
  subprocess: {
    spawn(spec: object): { done: Promise<unknown>; collected: { stdout: Reader; stderr: Reader } }
    spawnTerminal(spec: { argv: string[] }): Promise<unknown>
  }
  systemPrompt: {
    getSectionOrder(name: string): number
    section(section: { name: string; order: number; interpolate: boolean; text(at: { scope?: Agent }): string }): void
  }
  terminals: {
    registerBackend(backend: Backend): () => void
    list(owner: Agent): { sessionId: string }[]
    read(owner: Agent, sessionId: string, page: { count: number }): { text: string }
    startSend(owner: Agent, sessionId: string, send: object): { done: Promise<{ viewport: string }> }
    kill(owner: Agent, sessionId: string): Promise<boolean>
  }
  tools: {
    register(tool: Tool): () => void
    get(name: string, agent?: Agent): Tool | undefined
    schemas(agent?: Agent): { name: string }[]
    guard(reasonToDeny: (exec: { name: string; agent?: Agent }) => string | undefined): void
  }
}

interface Events {
  'agent/created'(event: { signal?: AbortSignal }): Promise<void>
  'app-boot/config-reload'(): void
  'internal/config'(this: Fiber, raw: unknown, next: () => unknown): unknown
  'loader/volatile-update'(): void
  'niubash/changed'(): void
  'niubash/describe-tool'(stock: Tool, kind: ToolKind): string | undefined
}

export interface Context extends Services {
  fiber: Fiber
  registry: { values(): Iterable<{ fibers: Iterable<Fiber> }> }
  get<Name extends keyof Services>(name: Name, onlyIfStarted?: boolean): Services[Name] | undefined
  provide<Name extends keyof Services>(name: Name, service: Services[Name]): void
  inject(names: (keyof Services)[], start: (ctx: Context) => void): void
  plugin(start: (ctx: Context) => void): PromiseLike<Fiber>
  extend(services: Partial<Services>): Context
  effect(start: () => () => unknown): void
  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: { global: boolean }): () => void
  emit<Name extends keyof Events>(name: Name, ...args: Parameters<Events[Name]>): void
  bail<Name extends keyof Events>(name: Name, ...args: Parameters<Events[Name]>): ReturnType<Events[Name]>
}
