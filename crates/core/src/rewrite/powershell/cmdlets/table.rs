//! The cmdlets that are translated, with the parameters that each understands.

use super::{children, content, files, filters, objects, search, system, web};
use crate::arena::Arena;
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::{Arguments, Parameter, WORDS, named, placed, switch};
use crate::rewrite::powershell::tree::Operand;
use crate::rewrite::powershell::value::Value;
use crate::vocabulary::{powershell as vocabulary, same_ignoring_case};

type Translate = for<'a> fn(&mut Translator<'a>, &mut Arguments<'a>) -> Option<Value<'a>>;

pub struct Cmdlet {
    pub name: &'static str,
    pub(super) translate: Translate,
    pub(super) parameters: &'static [Parameter],
}

impl Cmdlet {
    pub fn parameters(&self) -> impl Iterator<Item = &'static str> {
        self.parameters.iter().filter(|parameter| parameter.has_name()).map(|parameter| parameter.name)
    }
}

const fn row(name: &'static str, translate: Translate, parameters: &'static [Parameter]) -> Cmdlet {
    Cmdlet { name, translate, parameters }
}

const PATH: Parameter = placed("Path");
const LITERAL_PATH: Parameter = named("LiteralPath").or(&["LP"]);
const PROPERTY: Parameter = placed("Property");
const ENCODING: Parameter = named("Encoding");
const FORCE: Parameter = switch("Force").or(&["fo"]);
const RECURSE: Parameter = switch("Recurse").or(&["r"]);
const NO_NEWLINE: Parameter = switch("NoNewline");
#[rustfmt::skip]
const WEB: &[Parameter] = &[
    placed("Uri"), named("OutFile"), named("Method"), named("Body"), named("ContentType"), named("Headers"),
    named("TimeoutSec"), switch("UseBasicParsing"),
];

/// The most used first.
#[rustfmt::skip]
pub const CMDLETS: &[Cmdlet] = &[
    row("Get-Content", content::get, &[
        PATH, LITERAL_PATH, switch("Raw"), ENCODING, named("TotalCount").or(&["Head", "First"]),
        named("Tail").or(&["Last"]),
    ]),
    row("Select-Object", objects::select, &[
        PROPERTY, named("First"), named("Skip"), named("Last"), named("SkipLast"), named("Index"),
        named("ExpandProperty"), switch("Unique"),
    ]),
    row("Select-String", search::select_string, &[
        placed("Pattern"), PATH, LITERAL_PATH, switch("SimpleMatch"), switch("CaseSensitive"), switch("NotMatch"),
        named("Context"), switch("List"), switch("Quiet"), switch("AllMatches"), ENCODING,
    ]),
    row("Get-ChildItem", children::get_children, &[
        PATH, LITERAL_PATH, placed("Filter"), named("Include"), named("Exclude"), RECURSE, named("Depth"),
        switch("File"), switch("Directory"), FORCE, switch("Name"),
    ]),
    row("Get-Item", children::get_item, &[PATH, LITERAL_PATH, FORCE]),
    row("Test-Path", children::test_path, &[PATH, LITERAL_PATH, named("PathType").or(&["Type"])]),
    row("ForEach-Object", objects::for_each, &[placed("Process"), placed("RemainingScripts"), named("Begin")]),
    row("Where-Object", filters::where_object, &[
        placed("FilterScript"), placed("Value"), switch("EQ"), switch("NE"), switch("GT"), switch("GE"), switch("LT"),
        switch("LE"), switch("Like"), switch("NotLike"), switch("Match"), switch("NotMatch"), switch("In"),
        switch("NotIn"),
    ]),
    row("Sort-Object", objects::sort, &[PROPERTY, switch("Descending"), switch("Unique")]),
    row("Measure-Object", objects::measure, &[PROPERTY, switch("Line"), switch("Sum")]),
    row("Format-Table", objects::format, &[PROPERTY, switch("AutoSize"), switch("Wrap"), switch("HideTableHeaders")]),
    row("Format-List", objects::format, &[PROPERTY]),
    row("Out-String", objects::out_string, &[named("Width")]),
    row("Out-Host", objects::out_string, &[]),
    row("Out-Null", objects::out_null, &[]),
    row("Write-Output", content::write_output, &[WORDS]),
    row("Write-Host", content::write_host, &[WORDS, NO_NEWLINE, named("ForegroundColor")]),
    row("Write-Error", content::write_error, &[placed("Message")]),
    row("Set-Content", content::set, &[PATH, LITERAL_PATH, placed("Value"), ENCODING, NO_NEWLINE]),
    row("Add-Content", content::add, &[PATH, LITERAL_PATH, placed("Value"), ENCODING, NO_NEWLINE]),
    row("Out-File", content::out_file, &[
        placed("FilePath").or(&["Path"]), LITERAL_PATH, ENCODING, switch("Append"), NO_NEWLINE,
    ]),
    row("New-Item", files::new, &[PATH, named("Name"), named("ItemType").or(&["Type"]), named("Value"), FORCE]),
    row("Remove-Item", files::remove, &[PATH, LITERAL_PATH, RECURSE, FORCE, switch("Confirm")]),
    row("Copy-Item", files::copy, &[PATH, LITERAL_PATH, placed("Destination"), RECURSE, FORCE]),
    row("Move-Item", files::move_item, &[PATH, LITERAL_PATH, placed("Destination"), FORCE]),
    row("Rename-Item", files::rename, &[PATH, LITERAL_PATH, placed("NewName")]),
    row("Set-Location", system::set_location, &[PATH, LITERAL_PATH]),
    row("Push-Location", system::push_location, &[PATH, LITERAL_PATH]),
    row("Pop-Location", system::pop_location, &[]),
    row("Get-Location", system::get_location, &[]),
    row("Resolve-Path", system::resolve_path, &[PATH, LITERAL_PATH]),
    row("Join-Path", system::join_path, &[PATH, placed("ChildPath")]),
    row("Get-Command", system::get_command, &[placed("Name")]),
    row("Get-Date", system::get_date, &[named("Format")]),
    row("Start-Sleep", system::sleep, &[placed("Seconds").or(&["s"]), named("Milliseconds").or(&["m", "ms"])]),
    row("Get-Process", system::get_process, &[placed("Name")]),
    row("Stop-Process", system::stop_process, &[placed("Id"), named("Name"), switch("Force")]),
    row("Invoke-WebRequest", web::request, WEB),
    row("Invoke-RestMethod", web::rest_method, WEB),
];

/// A function of PowerShell's, and no alias.
const MAKE_FOLDER: Cmdlet = row("mkdir", files::make_folder, &[PATH, FORCE]);

pub enum Meaning {
    Cmdlet(&'static Cmdlet),
    /// PowerShell's own, without a translation.
    Untranslated,
    Program,
}

/// What a command's name stands for on Windows. `curl` is a cmdlet only with a cmdlet's parameters.
pub fn meaning(arena: &Arena, name: &str, operands: &[Operand]) -> Meaning {
    let listed = |name: &str| CMDLETS.iter().find(|cmdlet| same_ignoring_case(cmdlet.name, name)).map(Meaning::Cmdlet);
    let is_named = |operand: &Operand| {
        let name = operand.bare().and_then(|word| word.strip_prefix('-')).unwrap_or_default();
        WEB.iter().any(|parameter| parameter.name.eq_ignore_ascii_case(name))
    };
    let of_alias = || {
        let full_name = match arena.lower(name) {
            "mkdir" | "md" => return Some(Meaning::Cmdlet(&MAKE_FOLDER)),
            "curl" | "wget" if !operands.iter().any(is_named) => return Some(Meaning::Program),
            "del" | "erase" | "rd" => "Remove-Item",
            "copy" => "Copy-Item",
            "move" => "Move-Item",
            "ren" => "Rename-Item",
            "chdir" => "Set-Location",
            "popd" => "Pop-Location",
            "write" => "Write-Output",
            "cls" | "start" | "set" | "sc" | "r" | "h" | "compare" => return None,
            name if let Some(cmdlet) = vocabulary::cmdlet(name) => cmdlet.name,
            name => return (!vocabulary::is_foreign_alias(name)).then_some(Meaning::Program),
        };
        listed(full_name)
    };
    listed(name).or_else(of_alias).unwrap_or(Meaning::Untranslated)
}
