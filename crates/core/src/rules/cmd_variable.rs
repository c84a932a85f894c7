use super::context::{Place, Role};
use super::{Context, Sink, Triggers, variable_mend};
use crate::bash::{Part, PartKind, Quoting, Signs, Span};
use crate::search::{self, NAME};
use crate::vocabulary::{cmd, environment};

rule! {
    /// Reads a variable as `%NAME%`, `!NAME!` or `%~dp0`.
    ///
    /// Bash passes these on as they are, so `cd %USERPROFILE%` looks for a folder of that very name. Formats (`date
    /// +%Y%m%d`), URL escapes, SQL patterns, search patterns, commit messages, text written to a batch file and
    /// anything in single quotes are left alone. Names are case-sensitive in Niubash: `%temp%` is `$TEMP`.
    ///
    /// ```text
    /// cd %USERPROFILE%
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// cd "$USERPROFILE"
    /// ```
    "cmd-variable", Cmd, Refuse, check
}

const TRIGGERS: Triggers = Triggers { signs: Signs::of("%!"), ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    let is_open = |part: &Part| matches!(part.quoting, Quoting::Bare | Quoting::Double);
    let mut read_until = 0..0;
    for (place, part) in cx.words().iter().flat_map(|place| place.word.parts.iter().map(move |part| (place, part))) {
        if !part.is_literal() || !is_open(part) || (part.kind == PartKind::Escape && part.raw == "\\!") {
            continue;
        }
        for at in part.span().filter(|at| matches!(cx.source.as_bytes()[*at], b'%' | b'!')) {
            let Some(reference) = Reference::at(cx.source, at).filter(|_| !read_until.contains(&at)) else { continue };
            if is_meant_as_variable(cx, place, part, &reference) {
                read_until = reference.span.clone();
                report(cx, part, &reference, sink);
            }
        }
    }
}

struct Reference<'a> {
    span: Span,
    /// Empty for a script's parameter or a loop's variable.
    name: &'a str,
    /// Whether it is the whole value, without `:~0,4` or `:a=b`.
    is_plain: bool,
}

/// Longer text between two marks is no variable, and the bound keeps the search linear.
const MAX_REFERENCE_BYTES: usize = 80;

impl<'a> Reference<'a> {
    fn at(source: &'a str, start: usize) -> Option<Self> {
        let mark = source.as_bytes()[start];
        let rest = &source[start + 1..source.floor_char_boundary(start + MAX_REFERENCE_BYTES)];
        let letters = |text: &str| NAME.run(text.as_bytes());
        let parameter = |length| Some(Self { span: start..start + 1 + length, name: "", is_plain: false });
        match rest.as_bytes() {
            [b'~', ..] if mark == b'%' && letters(&rest[1..]) > 0 => return parameter(1 + letters(&rest[1..])),
            [b'*' | b'1'..=b'9'] | [b'*' | b'1'..=b'9', b' ' | b'\n' | b'"', ..]
                if mark == b'%' && (start == 0 || source[..start].ends_with([' ', '"', '\n'])) =>
            {
                return parameter(1);
            }
            [b'%', b'~', ..] if mark == b'%' && letters(&rest[2..]) > 0 => return parameter(2 + letters(&rest[2..])),
            [b'%', letter, ..] if mark == b'%' && letter.is_ascii_alphabetic() && letters(&rest[1..]) == 1 => {
                return parameter(2);
            }
            _ => {}
        }
        let inner = &rest[..search::find(mark, rest.as_bytes())?];
        let length = letters(inner) + if inner[letters(inner)..].eq_ignore_ascii_case("(x86)") { 5 } else { 0 };
        let (name, edit) = inner.split_at(length);
        let is_edit = edit.starts_with(":~") || (edit.starts_with(':') && edit.contains('='));
        (name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && (edit.is_empty() || is_edit))
            .then_some(Self { span: start..start + inner.len() + 2, name, is_plain: edit.is_empty() })
    }
}

fn is_meant_as_variable(cx: &Context, place: &Place, part: &Part, reference: &Reference) -> bool {
    let Reference { span, name, .. } = reference;
    let (before, after) = (&cx.source[place.word.start..span.start], &cx.source[span.end..]);
    let starts_word = matches!(before, "" | "\"");
    let is_known = environment::is_well_known(name) || cmd::dynamic_variable(name).is_some();
    let is_capitals = !name.contains(|c: char| c.is_ascii_lowercase());
    if place.is_content {
        // Among patterns and messages, only an argument that is little but the variable counts.
        let is_pattern =
            matches!(place.receiver, "printf" | "date" | "stat" | "ssh" | "xargs" | "parallel" | "exiftool")
                || (place.receiver.ends_with("grep") || place.receiver == "rg")
                    && (place.previous == place.receiver || place.previous.starts_with('-'));
        let stands_alone =
            starts_word && (span.end + before.len() == place.word.end() || after.starts_with(['\\', '/']));
        let is_named = is_known || is_capitals || part.quoting == Quoting::Bare;
        return stands_alone
            && is_named
            && !is_pattern
            && !place.writes_script
            && cx.source[span.start..].starts_with('%');
    }
    let is_sed_script = before.trim_start_matches('"') == "s";
    if is_sed_script || is_url_escape(&cx.source[span.start..], after) || is_sql_pattern(before, after) {
        return false;
    }
    if cx.source[span.start..].starts_with('!') {
        let is_emphasis = before.ends_with(|c: char| c.is_alphanumeric() || c == '!')
            || after.starts_with(|c: char| c.is_alphanumeric() || c == '!');
        let is_shouted =
            part.quoting == Quoting::Double && place.receiver == "echo" && !is_known && !name.contains('_');
        return !is_emphasis && !is_shouted;
    }
    if is_known && name.len() > 2 {
        return !stores_reference(place) && !is_template(place, name);
    }
    if name.is_empty() && span.len() == 2 {
        let names_job = matches!(place.receiver, "kill" | "fg" | "bg" | "wait" | "disown" | "jobs" | "tmux");
        return starts_word
            && span.end + before.len() == place.word.end()
            && !names_job
            && !place.previous.starts_with('-')
            && (place.role != Role::Program || cx.source[span.clone()] == *"%*");
    }
    let stands_apart = starts_word || before.ends_with([' ', '\\', '/', '=', ';', '(']);
    let ends_apart = !after.starts_with(|c: char| c.is_ascii_alphabetic());
    let is_long = name.len() > 3 && (is_capitals || stands_apart || (ends_apart && part.quoting == Quoting::Bare));
    let is_distinct = is_long
        || (stands_apart && name.is_empty())
        || (ends_apart && (stands_apart || (is_capitals && place.receiver == "echo")));
    is_distinct && !is_format(place) && !is_template(place, name)
}

/// `%E4%B8` and `%A9abc%20`.
fn is_url_escape(text: &str, after: &str) -> bool {
    let is_byte =
        |text: &str| matches!(text.as_bytes(), [high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit());
    is_byte(&text[1..]) && is_byte(after)
}

/// `like '%node%'`, inside double quotes.
fn is_sql_pattern(before: &str, after: &str) -> bool {
    let before = before.trim_end_matches(['\'', '"', '\\']).trim_end();
    after.starts_with(['\'', '"', '\\'])
        && before.get(before.len().saturating_sub(4)..).is_some_and(|word| word.eq_ignore_ascii_case("like"))
}

/// The registry and the task scheduler expand `%NAME%` later, by themselves.
fn stores_reference(place: &Place) -> bool {
    matches!((place.receiver, place.previous), ("reg", "/d") | ("schtasks", "/tr"))
}

/// The word is a format: it follows, or starts with, an option that takes one.
fn is_format(place: &Place) -> bool {
    let names_format = |option: &str| {
        let name = option.split('=').next().unwrap_or_default();
        name.starts_with('-')
            && ["format", "fmt", "printf", "pretty", "template", "pattern", "date", "write-out"]
                .iter()
                .any(|part| name.contains(part))
    };
    let head = |text: &'_ str| text[..text.floor_char_boundary(MAX_REFERENCE_BYTES)].to_owned();
    names_format(&head(place.previous))
        || names_format(&head(place.word.raw))
        || place.word.raw.trim_start_matches('"').starts_with('+')
}

/// Media players and taggers have `%title%` placeholders, and a prompt or a stored format has its own.
fn is_template(place: &Place, name: &str) -> bool {
    let is_lower_case = !name.contains(|c: char| c.is_ascii_uppercase());
    let is_stored = place.role == Role::Assignment && !environment::is_well_known(name) && name.len() <= 3;
    is_stored || (is_lower_case && place.previous == "-f" && place.word.raw.starts_with('"') && !name.is_empty())
}

fn report(cx: &Context, part: &Part, reference: &Reference, sink: &mut Sink) {
    let Reference { span, name, is_plain } = reference;
    let fragment = &cx.source[span.clone()];
    if name.is_empty() {
        let bash = match fragment {
            "%*" => "\"$@\"",
            _ if fragment.ends_with(|c: char| c.is_ascii_digit() && c != '0') => "$1",
            _ if fragment.starts_with("%~dp0") => cmd::SCRIPT_FOLDER.bash,
            _ => cmd::VARIABLE.bash,
        };
        sink.foreign(span.clone(), fragment, bash);
        return;
    }
    let dynamic = cmd::dynamic_variable(name);
    let bash = dynamic.map_or_else(|| variable_mend::shown(cx, name), |variable| variable.bash.to_owned());
    let finding = sink.foreign(span.clone(), fragment, &bash);
    let replacement = match dynamic.map(|variable| variable.foreign) {
        // CMD formats these by the user's locale.
        Some("DATE" | "TIME") => None,
        Some(_) => variable_mend::quoted(cx, &bash, span, part.quoting),
        None => variable_mend::replacement(cx, name, span, part.quoting),
    };
    if let Some(text) = replacement.filter(|_| *is_plain && fragment.starts_with('%') && span.end <= part.end()) {
        finding.mend(span.clone(), text);
    }
}

examples! {
    variables on Windows {
        fires: [
            "echo %MY_TOKEN%", "echo Hello %name%!", "\"%JAVA_EXE%\" -jar a.jar %*", "ls C:\\Users\\%USERNAME%", "echo %x%", "git checkout %branch%",
            "echo %DATE:~0,4%", "echo %P:a=b%", "echo !count!", "cp %~1 out", "echo %%f", "grep x %TEMP%\\a.log", "ls \"%ProgramFiles(x86)%\"",
            "tar -cf out-%VERSION%.tar .", "ls > %LOG%", "nmake all %1", "git commit -m \"%MSG%\"", "perl %SCRIPT%", "ssh %HOST% ls", "docker run -v %cd%:/app x", "echo %%~nxi",
        ],
        clean: [
            "echo '%PATH%'", "echo \"%PATH%\" >> a.bat", "grep -r \"%APPDATA%\" .", "grep %APPDATA% f", "git commit -m \"Use %APPDATA%\"", "echo ${a%b%}",
            "git log --format=\"%an%n%ae%n\"", "git log --date=format:%Y%m%d", "find . -printf %TY%Tm%Td", "curl x/caf%C3%A9s%20", "echo 5% of 10%",
            "wmic process where \"name like '%node%'\"", "echo \"!IMPORTANT!\" Hi!there!", "ssh h \"echo %PATH%\"", "f=%Y%m%d", "kill %%", "curl \"x?a=like.%test%&b\"",
        ],
    }
}
