// The parts of dsh's browser runtime that client.js uses. dsh publishes no declarations for them.

export type Translate = (key: string) => string
export type Element = unknown

export interface Report {
  facts: { name: string; value: string }[]
  faults: { name: string; effect: string; shield: string }[]
  problems: { problem: string; fix: string }[]
}

export interface FieldSpec {
  field: string
  format(value: unknown): string
  /** Undefined when the text is no valid value. */
  parse(text: string): { kind: 'set'; value: unknown } | { kind: 'clear' } | undefined
}

export interface FieldState {
  text: string
  overridden: boolean
  invalid: boolean
}

export interface FormStatus {
  writable: boolean
  saving: boolean
}

export interface FormState extends FormStatus {
  fields: Record<string, FieldState>
}

export interface FormActions {
  edit(field: string, text: string): void
  resetField(field: string): void
  save(): void
  discard(): void
}

export interface PageProps extends FormActions {
  t: Translate
  useForm(select: (state: FormState) => FormState): FormState
}

export interface FormModel {
  shell(): FormStatus
  field(name: string): FieldState
  bind(project: () => FormState): unknown
  actions(): FormActions
  dispose(): void
}

export interface Modules {
  react: {
    createElement(type: unknown, props: object | null, ...children: unknown[]): Element
    useEffect(effect: () => (() => void) | undefined, dependencies: unknown[]): void
    useState<T>(initial: T): [T, (next: T) => void]
  }
  '@deepseek-ai/dsh-client-ui-primitives': Record<
    'Button' | 'SettingsForm' | 'SettingsValueField' | 'StateDot' | 'Switch',
    unknown
  > & {
    SettingsFormModel: new (scope: unknown, fields: FieldSpec[]) => FormModel
    settingsNumberField(field: string): FieldSpec
  }
}

export interface Context {
  effect(start: () => () => void): void
  locale: { register(namespace: string, dictionaries: Record<string, Record<string, string>>): () => void }
  configForms: { get(rowId: string): unknown }
  slots: {
    inject(slot: string, register: () => () => void): () => void
    register(options: object, component: (props: PageProps) => Element): () => void
  }
}

export interface ModuleLoader {
  load(module: {
    id: string
    factory(load: <Name extends keyof Modules>(name: Name) => Modules[Name]): {
      inject: string[]
      apply(ctx: Context): void
    }
  }): void
}
