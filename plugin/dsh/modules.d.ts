// The packages that dsh lends to its plugins.

declare module '@deepseek-ai/schemastery' {
  type Schema = import('./types.js').Schema
  const z: Record<'boolean' | 'number' | 'string', () => Schema> &
    Record<'array' | 'dict', (item: Schema) => Schema> & { object(fields: Record<string, Schema>): Schema }
  export default z
}

declare module '@deepseek-ai/dsh-bash-sandbox' {
  type Handle = import('./types.js').ShellHandle
  type Spec = import('./types.js').ShellSpec
  type Prepare = import('./types.js').Prepare

  export class SandboxBashExecutor {
    static Config: import('./types.js').Schema
    constructor(ctx: import('./types.js').Context, config: import('./types.js').LiveConfig)
    resolve(request: import('./types.js').ShellRequest): Spec
    execute(spec: Spec): Promise<Handle>
    executeArgv(spec: Spec, argv: string[] | Prepare, onStarted?: (handle: Handle) => void): Promise<Handle>
  }
}
