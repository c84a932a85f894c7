//! The cmdlets that are translated, with the parameters that each understands.

mod children;
mod content;
mod files;
mod filters;
mod objects;
mod search;
mod system;
mod web;

pub use content::Writing;
pub use search::Search;

use super::Translator;
use super::arguments::{Arguments, Operand, Parameter, bare};
use super::value::Value;
use crate::rewrite::emit::{Number, Purpose, Target, Word};
use crate::vocabulary::powershell as vocabulary;

pub struct Cmdlet {
    pub name: &'static str,
    /// In the notation of [`Parameter`].
    parameters: &'static str,
    translate: fn(&mut Translator, &mut Arguments) -> Option<Value>,
}

impl Cmdlet {
    pub fn parameters(&self) -> impl Iterator<Item = &'static str> {
        Parameter::all(self.parameters).map(Parameter::name).filter(|name| *name != "Words")
    }
}

const fn row(
    name: &'static str,
    parameters: &'static str,
    translate: fn(&mut Translator, &mut Arguments) -> Option<Value>,
) -> Cmdlet {
    Cmdlet { name, parameters, translate }
}

const WEB: &str = "Uri# OutFile Method Body ContentType Headers TimeoutSec UseBasicParsing?";

#[rustfmt::skip]
pub const CMDLETS: &[Cmdlet] = &[
    row("Get-Content", "Path# LiteralPath|LP Raw? Encoding TotalCount|Head|First Tail|Last", content::get),
    row("Select-Object", "Property# First Skip Last SkipLast Index ExpandProperty Unique?", objects::select),
    row("Select-String", "Pattern# Path# LiteralPath|LP SimpleMatch? CaseSensitive? NotMatch? Context List? Quiet? AllMatches? Encoding", search::select_string),
    row("Get-ChildItem", "Path# LiteralPath|LP Filter# Include Exclude Recurse|r? Depth File? Directory? Force|fo? Name?", children::get_children),
    row("Get-Item", "Path# LiteralPath|LP Force|fo?", children::get_item),
    row("Test-Path", "Path# LiteralPath|LP PathType|Type", children::test_path),
    row("ForEach-Object", "Process# RemainingScripts# Begin", objects::for_each),
    row("Where-Object", "FilterScript# Value# EQ? NE? GT? GE? LT? LE? Like? NotLike? Match? NotMatch? In? NotIn?", filters::where_object),
    row("Sort-Object", "Property# Descending? Unique?", objects::sort),
    row("Measure-Object", "Property# Line? Sum?", objects::measure),
    row("Format-Table", "Property# AutoSize? Wrap? HideTableHeaders?", objects::format),
    row("Format-List", "Property#", objects::format),
    row("Out-String", "Width", objects::out_string),
    row("Out-Host", "", objects::out_string),
    row("Out-Null", "", objects::out_null),
    row("Write-Output", "Words#", content::write_output),
    row("Write-Host", "Words# NoNewline? ForegroundColor", content::write_host),
    row("Write-Error", "Message#", content::write_error),
    row("Set-Content", "Path# LiteralPath|LP Value# Encoding NoNewline?", content::set),
    row("Add-Content", "Path# LiteralPath|LP Value# Encoding NoNewline?", content::add),
    row("Out-File", "FilePath|Path# LiteralPath|LP Encoding Append? NoNewline?", content::out_file),
    row("New-Item", "Path# Name ItemType|Type Value Force|fo?", files::new),
    row("Remove-Item", "Path# LiteralPath|LP Recurse|r? Force|fo? Confirm?", files::remove),
    row("Copy-Item", "Path# LiteralPath|LP Destination# Recurse|r? Force|fo?", files::copy),
    row("Move-Item", "Path# LiteralPath|LP Destination# Force|fo?", files::move_item),
    row("Rename-Item", "Path# LiteralPath|LP NewName#", files::rename),
    row("Set-Location", "Path# LiteralPath|LP", system::set_location),
    row("Push-Location", "Path# LiteralPath|LP", system::push_location),
    row("Pop-Location", "", system::pop_location),
    row("Get-Location", "", system::get_location),
    row("Resolve-Path", "Path# LiteralPath|LP", system::resolve_path),
    row("Join-Path", "Path# ChildPath#", system::join_path),
    row("Get-Command", "Name#", system::get_command),
    row("Get-Date", "Format", system::get_date),
    row("Start-Sleep", "Seconds|s# Milliseconds|m|ms", system::sleep),
    row("Get-Process", "Name#", system::get_process),
    row("Stop-Process", "Id# Name Force?", system::stop_process),
    row("Invoke-WebRequest", WEB, web::request),
    row("Invoke-RestMethod", WEB, web::rest_method),
];

/// The cmdlet that a lower-case name or alias stands for on Windows.
fn resolve(name: &str) -> Option<&'static str> {
    Some(match name {
        "del" | "erase" | "rd" => "Remove-Item",
        "copy" => "Copy-Item",
        "move" => "Move-Item",
        "ren" => "Rename-Item",
        "md" => "New-Item",
        "chdir" => "Set-Location",
        "popd" => "Pop-Location",
        "write" => "Write-Output",
        _ => match CMDLETS.iter().find(|cmdlet| cmdlet.name.eq_ignore_ascii_case(name)) {
            Some(cmdlet) => cmdlet.name,
            None => vocabulary::cmdlet(name)?.name,
        },
    })
}

/// Whether a lower-case command name is PowerShell's own. `curl` is that only with a cmdlet's parameters.
pub fn is_meant(name: &str, operands: &[Operand]) -> bool {
    let is_named = |operand: &Operand| {
        let name = operand.node().and_then(bare).and_then(|word| word.strip_prefix('-')).unwrap_or_default();
        Parameter::all(WEB).any(|parameter| parameter.name().eq_ignore_ascii_case(name))
    };
    match name {
        "curl" | "wget" => operands.iter().any(is_named),
        "cls" | "start" | "set" | "sc" | "r" | "h" | "compare" => true,
        _ => resolve(name).is_some() || vocabulary::is_foreign_alias(name),
    }
}

impl Translator<'_> {
    pub(in crate::rewrite::powershell) fn cmdlet(
        &mut self,
        name: &str,
        operands: &[Operand],
        input: Option<Value>,
        is_quiet: bool,
    ) -> Option<Value> {
        let full_name = resolve(name)?;
        let (parameters, translate): (_, fn(&mut Translator, &mut Arguments) -> _) = match name {
            "mkdir" | "md" => ("Path# Force|fo?", files::make_folder),
            _ => CMDLETS
                .iter()
                .find(|cmdlet| cmdlet.name == full_name)
                .map(|cmdlet| (cmdlet.parameters, cmdlet.translate))?,
        };
        let mut arguments = Arguments::bind(parameters, operands, input)?;
        let action = self.choice(&mut arguments, "ErrorAction")?;
        let (stops, was_unchecked) = (self.errors.stop, self.errors.unchecked);
        let carries_on = matches!(action.as_deref(), Some("silentlycontinue" | "ignore" | "0"));
        arguments.quiet = is_quiet || carries_on || (action.is_none() && self.errors.quiet);
        // A stop for this one cmdlet is only free when nothing comes after it.
        let is_final = || self.is_last && self.depth == 0 && !self.source.contains(['|', '&', ',']);
        if action.is_some() && !carries_on && !(action.as_deref() == Some("stop") && (stops || is_final())) {
            return None;
        }
        let value = translate(self, &mut arguments).filter(|_| arguments.is_spent())?;
        if carries_on {
            self.errors.unchecked = was_unchecked;
        }
        Some(value)
    }

    /// An argument that may be absent, which is `Some(None)`.
    fn optional(&mut self, arguments: &mut Arguments, name: &str) -> Option<Option<Value>> {
        arguments.take(name).map_or(Some(None), |operand| self.operand(&operand).map(Some))
    }

    fn required(&mut self, arguments: &mut Arguments, name: &str) -> Option<Value> {
        self.optional(arguments, name)?
    }

    /// An argument's known texts: none if it is absent.
    fn texts(&mut self, arguments: &mut Arguments, name: &str) -> Option<Vec<String>> {
        let Some(value) = self.optional(arguments, name)? else { return Some(Vec::new()) };
        let texts: Option<Vec<_>> = value.into_items().into_iter().map(|item| self.scalar(item)?.constant()).collect();
        texts.filter(|texts| !texts.is_empty())
    }

    /// An argument that is one known word, in lower case.
    fn choice(&mut self, arguments: &mut Arguments, name: &str) -> Option<Option<String>> {
        let Some(value) = self.optional(arguments, name)? else { return Some(None) };
        Some(Some(self.scalar(value)?.constant()?.to_ascii_lowercase()))
    }

    fn amount(&mut self, arguments: &mut Arguments, name: &str) -> Option<Option<Number>> {
        let Some(value) = self.optional(arguments, name)? else { return Some(None) };
        self.number(value).filter(|number| number.known().is_none_or(|known| known >= 0)).map(Some)
    }

    /// `-Encoding`, which may only be the one that Bash has.
    fn utf8(&mut self, arguments: &mut Arguments) -> Option<()> {
        matches!(self.choice(arguments, "Encoding")?.as_deref(), None | Some("utf8" | "utf-8" | "utf8nobom"))
            .then_some(())
    }

    /// `-Path` or `-LiteralPath`. Either may fail, which `$ErrorActionPreference` has to know.
    fn targets(&mut self, arguments: &mut Arguments, purpose: Purpose) -> Option<Vec<Target>> {
        let is_literal = arguments.has("LiteralPath");
        let paths = self.required(arguments, if is_literal { "LiteralPath" } else { "Path" })?;
        if purpose == Purpose::Change {
            self.act()?;
        }
        self.errors.unchecked = true;
        let target = |path| match is_literal {
            true => self.machine.path(self.scalar(path)?, purpose).map(Target::Exact),
            false => self.target(path, purpose),
        };
        match paths {
            Value::List(paths) if paths.is_empty() => None,
            Value::List(paths) => paths.into_iter().map(target).collect(),
            path => Some(vec![target(path)?]),
        }
    }

    fn target(&self, path: Value, purpose: Purpose) -> Option<Target> {
        self.machine.target(self.scalar(path)?, purpose, b"[]`")
    }

    /// One path without wildcards, from `-Path` or `-LiteralPath`.
    fn one_path(&mut self, arguments: &mut Arguments, purpose: Purpose) -> Option<Word> {
        Some(self.targets(arguments, purpose)?).filter(|targets| targets.len() == 1)?.pop()?.exact()
    }

    pub(in crate::rewrite::powershell) fn exact_path(&self, path: Value, purpose: Purpose) -> Option<Word> {
        self.target(path, purpose)?.exact()
    }
}

/// A command with its errors hidden if they are to be.
fn hushed(command: String, arguments: &Arguments) -> String {
    if arguments.quiet { command + " 2>/dev/null" } else { command }
}
