//! The settings of the plugin's two rows: their names, defaults and allowed values.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::check::{Level, Settings};
use crate::machine::ProbeOptions;
use crate::rules;

/// The longest delay that Node's timers take.
const MAX_MILLISECONDS: f64 = 2_147_483_647.0;

/// A value as the user wrote it.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Null,
    Switch(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Map(Vec<(String, Value)>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Switch,
    Milliseconds,
    Bytes,
    Path,
    Arguments,
    Names,
    Patterns,
    Guide,
    RuleLevels,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Key {
    pub name: &'static str,
    pub kind: Kind,
    /// As JSON.
    pub default: &'static str,
}

const fn key(name: &'static str, kind: Kind, default: &'static str) -> Key {
    Key { name, kind, default }
}

const EXECUTOR_KEYS: &[Key] = &[
    key("cwd", Kind::Path, "null"),
    key("timeoutMs", Kind::Milliseconds, "120000"),
    key("maxTimeoutMs", Kind::Milliseconds, "600000"),
    key("maxOutputBytes", Kind::Bytes, "64000"),
    key("maxSpillBytes", Kind::Bytes, "67108864"),
    key("graceMs", Kind::Milliseconds, "3000"),
    key("niuPath", Kind::Path, "null"),
    key("niuArgs", Kind::Arguments, r#"["-c"]"#),
    key("enforceNiubashOnly", Kind::Switch, "true"),
    key("dialectLint", Kind::Switch, "true"),
    key("dialectHints", Kind::Switch, "true"),
    key("ruleLevels", Kind::RuleLevels, "{}"),
    key("foreignShellAllowlist", Kind::Patterns, "[]"),
    key("sandbox", Kind::Switch, "true"),
    key("requireNiubash", Kind::Switch, "true"),
    key("verifyNiubash", Kind::Switch, "true"),
    key("verifyTimeoutMs", Kind::Milliseconds, "10000"),
    key("smokeTest", Kind::Switch, "true"),
    key("probeNativeShells", Kind::Switch, "true"),
];

const TEACHING_KEYS: &[Key] = &[
    key("guide", Kind::Guide, r#""full""#),
    key("rules", Kind::Switch, "true"),
    key("rewriteToolDescriptions", Kind::Switch, "true"),
    key("toolNames", Kind::Names, r#"["bash", "pwsh"]"#),
];

/// A row that has settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Executor,
    Teaching,
}

/// Why the host cannot compile a regular expression, if it cannot.
pub type PatternFault<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Part {
    pub fn keys(self) -> &'static [Key] {
        match self {
            Self::Executor => EXECUTOR_KEYS,
            Self::Teaching => TEACHING_KEYS,
        }
    }

    /// A sentence for each value that is not allowed. A key left empty takes its default.
    pub fn faults(self, config: &Value, pattern_fault: PatternFault) -> Vec<String> {
        let entries = match config {
            Value::Null => return Vec::new(),
            Value::Map(entries) => entries,
            other => return vec![format!("`config` must be a map of settings, not {other}")],
        };
        let fault = |(name, value): &(String, Value)| {
            let key = self.keys().iter().find(|key| key.name == name && *value != Value::Null)?;
            Some(format!("`{name}`{}", key.kind.fault(value, pattern_fault)?))
        };
        entries.iter().filter_map(fault).collect()
    }

    /// A warning, not a fault: a later dsh may add settings of its own to the executor.
    pub fn unknown_key(self, name: &str) -> String {
        let (row, other, other_row) = match self {
            Self::Executor => ("niubash-executor", Self::Teaching, "niubash-teaching"),
            Self::Teaching => ("niubash-teaching", Self::Executor, "niubash-executor"),
        };
        if other.keys().iter().any(|key| key.name == name) {
            return format!("`{name}` is ignored in row {row}: it is a setting of row {other_row}.");
        }
        let names: Vec<&str> = self.keys().iter().map(|key| key.name).collect();
        format!("`{name}` is ignored: it is no setting of row {row}. The settings are {}.", names.join(", "))
    }
}

impl Kind {
    /// The rest of a sentence that begins with the key.
    fn fault(self, value: &Value, pattern_fault: PatternFault) -> Option<String> {
        let wrong = |value: &Value| Some(format!(" must be {}, not {value}", self.allowed()));
        match (self, value) {
            (Self::Switch, Value::Switch(_)) | (Self::Path, Value::Text(_)) => None,
            (Self::Milliseconds, Value::Number(number)) if (1.0..=MAX_MILLISECONDS).contains(number) => None,
            (Self::Bytes, Value::Number(number)) if *number >= 1.0 && number.fract() == 0.0 => None,
            (Self::Guide, Value::Text(text)) if ["full", "compact", "off"].contains(&text.as_str()) => None,
            (Self::Arguments, Value::List(items)) if items.is_empty() => wrong(value),
            (Self::Arguments | Self::Names | Self::Patterns, Value::List(items)) => {
                items.iter().find_map(|item| match item {
                    Value::Text(text) if self == Self::Patterns => {
                        pattern_fault(text).map(|fault| format!(" must be {}: {fault}", self.allowed()))
                    }
                    Value::Text(_) => None,
                    other => Some(format!(" must be {}, but holds {other}", self.allowed())),
                })
            }
            (Self::RuleLevels, Value::Map(entries)) => rule_level_fault(entries),
            _ => wrong(value),
        }
    }

    fn allowed(self) -> &'static str {
        match self {
            Self::Switch => "true or false",
            Self::Milliseconds => "a number of milliseconds from 1 to 2147483647",
            Self::Bytes => "a whole number of bytes, 1 or more",
            Self::Path => "a path",
            Self::Arguments => "a list of the strings that go before the command, such as ['-c']",
            Self::Names => "a list of tool names",
            Self::Patterns => "a list of JavaScript regular expressions",
            Self::Guide => "full, compact or off",
            Self::RuleLevels => "a map from rule names to refuse, warn or off",
        }
    }
}

fn rule_level_fault(entries: &[(String, Value)]) -> Option<String> {
    entries.iter().find_map(|(rule, level)| match level {
        Value::Text(name) if Level::ALL.iter().any(|level| level.name() == name) => {
            rules::named(rule).err().map(|unknown| format!(": {unknown}"))
        }
        _ => Some(format!(": `{rule}` must be refuse, warn or off, not {level}")),
    })
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("an empty value"),
            Self::Switch(on) => write!(f, "{on}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "the text \"{text}\""),
            Self::List(items) if items.is_empty() => f.write_str("an empty list"),
            Self::List(_) => f.write_str("a list"),
            Self::Map(_) => f.write_str("a map"),
        }
    }
}

/// The executor's settings that the core acts on, with defaults filled in.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    pub niu_path: Option<String>,
    pub niu_args: Vec<String>,
    pub enforce_niubash_only: bool,
    pub dialect_lint: bool,
    pub dialect_hints: bool,
    pub rule_levels: BTreeMap<String, Level>,
    pub sandbox: bool,
    pub require_niubash: bool,
    pub verify_niubash: bool,
    pub smoke_test: bool,
    pub probe_native_shells: bool,
}

impl Config {
    pub fn settings(&self) -> Settings {
        Settings {
            refuse_handoffs: self.enforce_niubash_only,
            refuse_dialects: self.dialect_lint,
            levels: self.rule_levels.clone(),
        }
    }

    /// Whether commands are confined under dsh's policy `mode`.
    pub fn confines(&self, mode: &str) -> bool {
        self.sandbox && mode != "danger-full-access"
    }

    pub fn probe_options(&self, mode: &str) -> ProbeOptions {
        ProbeOptions {
            version: self.verify_niubash,
            shells: self.probe_native_shells,
            confined: self.smoke_test && self.confines(mode),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn value(json: serde_json::Value) -> Value {
        match json {
            serde_json::Value::Null => Value::Null,
            serde_json::Value::Bool(on) => Value::Switch(on),
            serde_json::Value::Number(number) => Value::Number(number.as_f64().unwrap()),
            serde_json::Value::String(text) => Value::Text(text),
            serde_json::Value::Array(items) => Value::List(items.into_iter().map(value).collect()),
            serde_json::Value::Object(map) => Value::Map(map.into_iter().map(|(k, v)| (k, value(v))).collect()),
        }
    }

    fn faults(part: Part, config: serde_json::Value) -> Vec<String> {
        part.faults(&value(config), &|pattern| (pattern == "(").then(|| "/(/: Unterminated group".to_owned()))
    }

    #[test]
    fn every_key_takes_its_default_and_names_itself_when_wrong() {
        for part in [Part::Executor, Part::Teaching] {
            for Key { name, default, .. } in part.keys() {
                let default: serde_json::Value = serde_json::from_str(default).unwrap();
                assert_eq!(faults(part, json!({ *name: default })), [""; 0]);
                let fault = &faults(part, json!({ *name: [[]] }))[0];
                assert!(fault.starts_with(&format!("`{name}` must be ")), "{fault}");
            }
        }
    }

    #[test]
    fn says_what_is_allowed_and_what_was_found() {
        for (config, ending) in [
            (json!({ "sandbox": "false" }), "`sandbox` must be true or false, not the text \"false\""),
            (json!({ "timeoutMs": 0 }), "from 1 to 2147483647, not 0"),
            (json!({ "graceMs": 3e9 }), "from 1 to 2147483647, not 3000000000"),
            (json!({ "maxOutputBytes": 1.5 }), "a whole number of bytes, 1 or more, not 1.5"),
            (json!({ "niuArgs": [] }), "such as ['-c'], not an empty list"),
            (json!({ "niuArgs": ["-c", 1] }), "but holds 1"),
            (json!({ "foreignShellAllowlist": ["^a", "("] }), "regular expressions: /(/: Unterminated group"),
            (json!({ "ruleLevels": { "x": false } }), "`ruleLevels`: `x` must be refuse, warn or off, not false"),
            (json!(["sandbox"]), "`config` must be a map of settings, not a list"),
        ] {
            let faults = faults(Part::Executor, config);
            assert!(faults.len() == 1 && faults[0].ends_with(ending), "{faults:?}");
        }
    }

    #[test]
    fn points_a_misplaced_key_to_its_row() {
        assert!(Part::Executor.unknown_key("guide").ends_with("a setting of row niubash-teaching."));
        assert!(Part::Teaching.unknown_key("gide").contains("The settings are guide, rules,"));
    }
}
