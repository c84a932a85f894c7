/* tslint:disable */
/* eslint-disable */

export interface Host { platform: Platform; env: Record<string, string | undefined> }
export interface Candidate { path: string; source: string }
export interface Facts { host: Host; config: Config; found: Candidate | null; folder: string; profile: Profile }
export type Env = [name: string, value: string][];
export interface Launch { argv: string[]; env: Env }
export interface File { path: string; text: string }
export interface TerminalInput { text: string; file: File | null }
export interface ProbeRun { argv: string[]; env: Env; confined: boolean }
export interface Output { stdout: string; stderr: string }
export type Guide = 'full' | 'compact' | 'off';
export type ToolKind = 'oneShot' | 'persistent';
export interface Composition {
    profileName: string; rows: Row[]; otherProvider: Row | null; mode: string; foreignTools: string[]
}
export interface Diagnosis {
    text: string;
    report: {
        facts: { name: string; value: string }[];
        faults: { name: string; effect: string; shield: string }[];
        problems: { problem: string; fix: string }[];
    };
    /** The problems to print at start-up. */
    notices: string[];
}


export interface Row { id: string; name: string; enabled: boolean; shellPath: string }
export type Role = 'preset' | 'oneShot' | 'persistent' | 'terminals' | 'backend';
export interface Swap { off: number; on: number | null; module: string }


export type Part = 'executor' | 'teaching';
export type Kind =
'switch' | 'milliseconds' | 'bytes' | 'path' | 'arguments' | 'names' | 'patterns' | 'guide' | 'ruleLevels';
export interface Key { name: string; kind: Kind; default: string }
/** The executor's settings, as far as JavaScript reads them. */
export interface Config {
    niuPath?: string; niuArgs: string[]; dialectHints: boolean; foreignShellAllowlist: string[]; sandbox: boolean;
    verifyNiubash: boolean; verifyTimeoutMs: number; smokeTest: boolean; probeNativeShells: boolean
}


export type Platform = 'windows' | 'linux';
/** What is known about the machine. Only the core reads more than the platform. */
export interface Profile { platform: Platform }


export type Texts = Record<
| 'rulesSection' | 'guideSection' | 'skillName' | 'skillDescription' | 'commandDescription' | 'commandUsage'
| 'executorDown' | 'unfamiliarDsh' | 'takeoverFailed' | 'shellRestarted' | 'terminalOutdated' | 'askStatus',
string
>;


export class Checker {
    free(): void;
    [Symbol.dispose](): void;
    checkIn(length: number, session: Session): number;
    /**
     * Checks the first `length` bytes of the input buffer, and gives the address of its report, or 0.
     */
    check(length: number): number;
    hint(command: string, stdout: string, stderr: string, exit_code: number | null | undefined, confined: boolean): string | undefined;
    constructor(profile: Profile, config: Config | null);
}

export class Installation {
    free(): void;
    [Symbol.dispose](): void;
    confines(mode: string): boolean;
    diagnose(composition: Composition): Diagnosis;
    failedTrial(exit_code: number | null | undefined, has_stdout: boolean): string | undefined;
    guideSection(guide: Guide, skill_tool: boolean): string;
    launch(command: string, read_file: (path: string, maxBytes: number) => string | undefined): Launch;
    manual(): string;
    nativeWorkdir(path: string): string | undefined;
    constructor(facts: Facts);
    /**
     * The argv that runs a command as it is, without shields.
     */
    plainArgv(command: string): string[];
    probeRuns(mode: string): ProbeRun[];
    profileWith(programs: string[]): Profile;
    programFiles(name: string): string[];
    readProbe(mode: string, outputs: Output[]): Profile;
    rulesSection(rules: boolean): string;
    startupFiles(): File[];
    terminalArgv(): string[];
    terminalInput(command: string, id: number): TerminalInput;
    toolDescription(tool: ToolKind, stock: string): string;
}

export class Session {
    free(): void;
    [Symbol.dispose](): void;
    constructor();
}

export function __wbg_reset_state(): void;

export function annotatePersistentResult(result: string, lines: string): string;

export function assumedProfile(platform: Platform): Profile;

export function candidates(host: Host, niu_path?: string | null): Candidate[];

export function cannotConfine(reason?: string | null): string;

export function cautiousProfile(platform: Platform): Profile;

export function configFaults(part: Part, config: any): string[];

export function configKeys(part: Part): Key[];

export function executorModules(): string[];

export function inputAddress(): number;

export function inputCapacity(): number;

export function internalFault(): number;

export function isAtPrompt(output: string): boolean;

export function isShellTool(name: string): boolean;

export function linearMemory(): WebAssembly.Memory;

export function missingWorkdir(path: string): string;

export function modulesWithRoles(): string[];

export function readPersistentResult(result: string): [output: string, exitCode: number | null];

export function role(module: string, list: Row[]): Role | null;

export function ruleNames(): string[];

export function shellExited(result: string, answer: string): string;

export function storageFolders(host: Host): string[];

export function swaps(list: Row[]): Swap[];

export function takeoverApplies(list: Row[]): boolean;

export function texts(): Texts;

export function unknownKey(part: Part, name: string): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_checker_free: (a: number, b: number) => void;
    readonly __wbg_installation_free: (a: number, b: number) => void;
    readonly __wbg_session_free: (a: number, b: number) => void;
    readonly annotatePersistentResult: (a: number, b: number, c: number, d: number) => [number, number];
    readonly assumedProfile: (a: any) => [number, number, number];
    readonly candidates: (a: any, b: number, c: number) => [number, number, number];
    readonly cannotConfine: (a: number, b: number) => [number, number];
    readonly cautiousProfile: (a: any) => [number, number, number];
    readonly checker_check: (a: number, b: number) => number;
    readonly checker_checkIn: (a: number, b: number, c: number) => number;
    readonly checker_hint: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => [number, number];
    readonly checker_new: (a: any, b: any) => [number, number, number];
    readonly configFaults: (a: any, b: any) => [number, number, number, number];
    readonly configKeys: (a: any) => [number, number, number];
    readonly executorModules: () => [number, number];
    readonly inputAddress: () => number;
    readonly inputCapacity: () => number;
    readonly installation_confines: (a: number, b: number, c: number) => number;
    readonly installation_diagnose: (a: number, b: any) => [number, number, number];
    readonly installation_failedTrial: (a: number, b: number, c: number) => [number, number];
    readonly installation_guideSection: (a: number, b: any, c: number) => [number, number, number, number];
    readonly installation_launch: (a: number, b: number, c: number, d: any) => [number, number, number];
    readonly installation_manual: (a: number) => [number, number];
    readonly installation_nativeWorkdir: (a: number, b: number, c: number) => [number, number];
    readonly installation_new: (a: any) => [number, number, number];
    readonly installation_plainArgv: (a: number, b: number, c: number) => [number, number, number, number];
    readonly installation_probeRuns: (a: number, b: number, c: number) => [number, number, number];
    readonly installation_profileWith: (a: number, b: number, c: number) => [number, number, number];
    readonly installation_programFiles: (a: number, b: number, c: number) => [number, number];
    readonly installation_readProbe: (a: number, b: number, c: number, d: any) => [number, number, number];
    readonly installation_rulesSection: (a: number, b: number) => [number, number];
    readonly installation_startupFiles: (a: number) => [number, number, number];
    readonly installation_terminalArgv: (a: number) => [number, number, number, number];
    readonly installation_terminalInput: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly installation_toolDescription: (a: number, b: any, c: number, d: number) => [number, number, number, number];
    readonly internalFault: () => number;
    readonly isAtPrompt: (a: number, b: number) => number;
    readonly isShellTool: (a: number, b: number) => number;
    readonly linearMemory: () => any;
    readonly missingWorkdir: (a: number, b: number) => [number, number];
    readonly modulesWithRoles: () => [number, number];
    readonly readPersistentResult: (a: number, b: number) => [number, number, number];
    readonly role: (a: number, b: number, c: any) => [number, number, number];
    readonly ruleNames: () => [number, number];
    readonly session_new: () => number;
    readonly shellExited: (a: number, b: number, c: number, d: number) => [number, number];
    readonly storageFolders: (a: any) => [number, number, number, number];
    readonly swaps: (a: any) => [number, number, number];
    readonly takeoverApplies: (a: any) => [number, number, number];
    readonly texts: () => [number, number, number];
    readonly unknownKey: (a: any, b: number, c: number) => [number, number, number, number];
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
