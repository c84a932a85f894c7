//! One niu on one machine under one set of settings: how it is probed, started, taught and examined.

use niubash_core::check::Settings;
use niubash_core::doctor::{Examination, Report};
use niubash_core::dsh::calls;
use niubash_core::dsh::config::Config;
use niubash_core::dsh::health::Composition;
use niubash_core::machine::{self, Candidate, Host, Output, Probe, Profile, Shell};
use niubash_core::teaching::Situation;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::values::{Js, from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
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
}";

#[derive(Deserialize)]
struct Facts {
    host: Host,
    config: Config,
    found: Option<Candidate>,
    folder: String,
    profile: Profile,
}

#[derive(Serialize)]
struct Diagnosis<'a> {
    text: String,
    report: &'a Report,
    notices: Vec<String>,
}

#[wasm_bindgen(unchecked_return_type = "Candidate[]")]
pub fn candidates(#[wasm_bindgen(unchecked_param_type = "Host")] host: JsValue, niu_path: Option<String>) -> Js {
    to_js(&machine::candidates(&from_js(host)?, niu_path.as_deref()))
}

#[wasm_bindgen(js_name = storageFolders)]
pub fn storage_folders(#[wasm_bindgen(unchecked_param_type = "Host")] host: JsValue) -> Js<Vec<String>> {
    Ok(from_js::<Host>(host)?.storage_folders())
}

#[wasm_bindgen(js_name = cautiousProfile, unchecked_return_type = "Profile")]
pub fn cautious_profile(#[wasm_bindgen(unchecked_param_type = "Platform")] platform: JsValue) -> Js {
    to_js(&Profile::cautious(from_js(platform)?))
}

#[wasm_bindgen]
pub struct Installation {
    facts: Facts,
    settings: Settings,
    shell: Option<Shell>,
}

/// A sentence for the model, thrown as an ordinary `Error`.
fn refusal(message: String) -> JsValue {
    JsError::new(&message).into()
}

impl Installation {
    fn shell(&self) -> Js<&Shell> {
        let Facts { host, config, .. } = &self.facts;
        self.shell.as_ref().ok_or_else(|| refusal(calls::missing_niu(host, config.niu_path.as_deref())))
    }

    fn probe(&self, mode: &str) -> Js<Probe> {
        Ok(Probe::new(self.shell()?, self.facts.config.probe_options(mode)))
    }

    fn situation(&self) -> Situation<'_> {
        let Facts { config, profile, .. } = &self.facts;
        Situation {
            niu_found: self.shell.is_some(),
            sandbox: config.sandbox,
            hints: config.dialect_hints,
            ..Situation::new(profile, &self.settings)
        }
    }
}

#[wasm_bindgen]
impl Installation {
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Facts")] facts: JsValue) -> Js<Self> {
        let facts: Facts = from_js(facts)?;
        let shell = |niu: &Candidate| Shell::new(&facts.host, &niu.path, &facts.config.niu_args, &facts.folder);
        Ok(Self { shell: facts.found.as_ref().map(shell), settings: facts.config.settings(), facts })
    }

    #[wasm_bindgen(js_name = probeRuns, unchecked_return_type = "ProbeRun[]")]
    pub fn probe_runs(&self, mode: &str) -> Js {
        to_js(&self.probe(mode)?.runs())
    }

    #[wasm_bindgen(js_name = readProbe, unchecked_return_type = "Profile")]
    pub fn read_probe(&self, mode: &str, #[wasm_bindgen(unchecked_param_type = "Output[]")] outputs: JsValue) -> Js {
        to_js(&self.probe(mode)?.read(&from_js::<Vec<Output>>(outputs)?))
    }

    #[wasm_bindgen(js_name = programFiles)]
    pub fn program_files(&self, name: &str) -> Vec<String> {
        self.facts.profile.program_files(name)
    }

    #[wasm_bindgen(js_name = profileWith, unchecked_return_type = "Profile")]
    pub fn profile_with(&self, programs: Vec<String>) -> Js {
        let mut profile = self.facts.profile.clone();
        programs.iter().for_each(|name| profile.add_program(name));
        to_js(&profile)
    }

    #[wasm_bindgen(js_name = startupFiles, unchecked_return_type = "File[]")]
    pub fn startup_files(&self) -> Js {
        to_js(&self.shell()?.startup_files(&self.facts.profile).as_slice())
    }

    #[wasm_bindgen(unchecked_return_type = "Launch")]
    pub fn launch(
        &self,
        command: &str,
        #[wasm_bindgen(unchecked_param_type = "(path: string, maxBytes: number) => string | undefined")]
        read_file: &js_sys::Function,
    ) -> Js {
        let read =
            |path: &str, max: usize| read_file.call2(&JsValue::NULL, &path.into(), &max.into()).ok()?.as_string();
        to_js(&self.shell()?.launch(&self.facts.profile, command, &read).map_err(refusal)?)
    }

    /// The argv that runs a command as it is, without shields.
    #[wasm_bindgen(js_name = plainArgv)]
    pub fn plain_argv(&self, command: String) -> Js<Vec<String>> {
        let niu = self.shell()?.niu().to_owned();
        Ok([niu].into_iter().chain(self.facts.config.niu_args.clone()).chain([command]).collect())
    }

    #[wasm_bindgen(js_name = terminalArgv)]
    pub fn terminal_argv(&self) -> Js<Vec<String>> {
        Ok(self.shell()?.terminal_argv())
    }

    #[wasm_bindgen(js_name = terminalInput, unchecked_return_type = "TerminalInput")]
    pub fn terminal_input(&self, command: &str, id: u32) -> Js {
        to_js(&self.shell()?.terminal_input(&self.facts.profile, command, id).map_err(refusal)?)
    }

    #[wasm_bindgen(js_name = nativeWorkdir)]
    pub fn native_workdir(&self, path: &str) -> Option<String> {
        calls::native_workdir(self.facts.host.platform, path)
    }

    pub fn confines(&self, mode: &str) -> bool {
        self.facts.config.confines(mode)
    }

    #[wasm_bindgen(js_name = failedTrial)]
    pub fn failed_trial(&self, exit_code: Option<i32>, has_stdout: bool) -> Option<String> {
        calls::failed_trial(&self.facts.profile, exit_code, has_stdout)
    }

    #[wasm_bindgen(js_name = rulesSection)]
    pub fn rules_section(&self, rules: bool) -> String {
        self.situation().rules_section(rules)
    }

    #[wasm_bindgen(js_name = guideSection)]
    pub fn guide_section(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Guide")] guide: JsValue,
        skill_tool: bool,
    ) -> Js<String> {
        Ok(self.situation().guide_section(from_js(guide)?, skill_tool))
    }

    #[wasm_bindgen(js_name = toolDescription)]
    pub fn tool_description(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ToolKind")] tool: JsValue,
        stock: &str,
    ) -> Js<String> {
        Ok(self.situation().tool_description(from_js(tool)?, stock))
    }

    pub fn manual(&self) -> String {
        self.situation().manual()
    }

    #[wasm_bindgen(unchecked_return_type = "Diagnosis")]
    pub fn diagnose(&self, #[wasm_bindgen(unchecked_param_type = "Composition")] composition: JsValue) -> Js {
        let Facts { host, config, found, profile, .. } = &self.facts;
        let examination = Examination { host, niu_path: config.niu_path.as_deref(), found: found.as_ref(), profile };
        let (report, notices) = from_js::<Composition>(composition)?.diagnose(examination, config);
        to_js(&Diagnosis { text: report.to_string(), report: &report, notices })
    }
}
