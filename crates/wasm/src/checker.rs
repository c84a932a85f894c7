//! Checks and hints for one machine.

use std::cell::RefCell;

use niubash_core::arena::Arena;
use niubash_core::check::{self, Settings};
use niubash_core::dsh::config::Config;
use niubash_core::hints::{self, Outcome};
use niubash_core::machine::Profile;
use wasm_bindgen::prelude::*;

use crate::input::with_input;
use crate::report::published;
use crate::values::{Js, from_js, to_js};

thread_local! {
    static ARENA: RefCell<Arena> = RefCell::default();
}

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type Platform = 'windows' | 'linux';
/** What is known about the machine. Only the core reads more than the platform. */
export interface Profile { platform: Platform }";

#[wasm_bindgen(js_name = assumedProfile, unchecked_return_type = "Profile")]
pub fn assumed_profile(#[wasm_bindgen(unchecked_param_type = "Platform")] platform: JsValue) -> Js {
    to_js(&Profile::assumed(from_js(platform)?))
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Session(check::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }
}

#[wasm_bindgen]
pub struct Checker(check::Checker);

#[wasm_bindgen]
impl Checker {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Profile")] profile: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Config | null")] config: JsValue,
    ) -> Js<Self> {
        let settings = from_js::<Option<Config>>(config)?.as_ref().map_or_else(Settings::default, Config::settings);
        Ok(Self(check::Checker::new(from_js(profile)?, &settings).map_err(JsError::from)?))
    }

    /// Checks the first `length` bytes of the input buffer, and gives the address of its report, or 0.
    pub fn check(&self, length: usize) -> usize {
        self.report(length, None)
    }

    #[wasm_bindgen(js_name = checkIn)]
    pub fn check_in(&self, length: usize, session: &mut Session) -> usize {
        self.report(length, Some(&mut session.0))
    }

    fn report(&self, length: usize, session: Option<&mut check::Session>) -> usize {
        with_input(length, |command| {
            ARENA.with_borrow_mut(|arena| {
                arena.renew(command);
                self.0.check_in(arena, command, session).map_or(0, |report| published(command, &report))
            })
        })
    }

    pub fn hint(
        &self,
        command: &str,
        stdout: &str,
        stderr: &str,
        exit_code: Option<i32>,
        confined: bool,
    ) -> Option<String> {
        hints::hint(&Outcome { command, stdout, stderr, exit_code, confined }, self.0.profile())
    }
}
