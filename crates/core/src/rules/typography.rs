use super::context::{Place, Role};
use super::{Context, Sink, Triggers};
use crate::bash::{PartKind, Quoting, Signs};

rule! {
    /// Uses typographic quotes, dashes or full-width punctuation as syntax.
    ///
    /// To Bash they are letters: `“two words”` is two arguments, and `–la` is a file name. Inside real quotes, and in
    /// Chinese prose given to `echo`, they are text and pass.
    ///
    /// ```text
    /// git commit –m “two words”
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// git commit -m "two words"
    /// ```
    "typography", Slip, Refuse, check
}

const TRIGGERS: Triggers = Triggers { signs: Signs::of("“"), ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    for (place, part) in
        cx.parts(PartKind::Text).filter(|(_, part)| part.quoting == Quoting::Bare && !part.raw.is_ascii())
    {
        let may_be_path = part.raw.contains(['/', '.']);
        for (offset, character) in part.raw.char_indices().filter(|(_, character)| !character.is_ascii()) {
            examine(cx, place, may_be_path, part.start + offset, character, sink);
        }
    }
}

fn examine(cx: &Context, place: &Place, may_be_path: bool, at: usize, character: char, sink: &mut Sink) {
    let end = at + character.len_utf8();
    let (before, after) = (&cx.source[place.word.start..at], &cx.source[end..]);
    let is_prose = matches!(place.receiver, "echo" | "printf");
    let starts_value = before.is_empty() || before.ends_with('=');
    let between_ascii = || {
        cx.source[..at].ends_with(|c: char| c.is_ascii()) && after.starts_with(|c: char| c.is_ascii() || c == character)
    };
    let plain = match character {
        '“' | '‘' if starts_value => return quotation(cx, place, at, character, sink),
        '–' | '—' | '−' | '－'
            if before.is_empty()
                && !is_prose
                && after.starts_with(|c: char| c.is_ascii_alphabetic() || c == '-' || c == character) =>
        {
            "-"
        }
        '\u{a0}' | '\u{3000}' if place.role == Role::Program || (after.starts_with('-') && !is_prose) => " ",
        '｜' | '；' | '＆' | '＞' if !is_prose && !place.is_content && between_ascii() && !may_be_path => {
            match character {
                '｜' => "|",
                '；' => ";",
                '＆' => "&",
                _ => ">",
            }
        }
        _ => return,
    };
    let name_length = after.bytes().take_while(u8::is_ascii_alphabetic).count();
    let advice: &[&str] = match plain {
        " " => &["has a no-break or full-width space, a letter to Bash. Type a plain space."],
        _ => &["has `", &cx.source[at..end], "`, a letter to Bash. Type `", plain, "`."],
    };
    let finding = sink.add(at..end, place.word.raw, advice);
    // A dash before a whole word may have been one hyphen or two.
    if (plain == "-" && (name_length <= 2 && !after.starts_with(character))) || plain == " " {
        finding.mend(at..end, plain);
    }
}

/// Quotations longer than this are not looked for, which keeps the search linear.
const MAX_QUOTATION_BYTES: usize = 1000;

fn quotation(cx: &Context, place: &Place, at: usize, opener: char, sink: &mut Sink) {
    let (closer, plain) = if opener == '“' { ('”', "\"") } else { ('’', "'") };
    let start = at + opener.len_utf8();
    let window = &cx.source[start..cx.source.floor_char_boundary(start + MAX_QUOTATION_BYTES)];
    let Some(length) = window.find([closer, opener]) else { return };
    let (text, end) = (&window[..length], start + length + closer.len_utf8());
    let ends_word =
        cx.source[end..].chars().next().is_none_or(|next| next.is_ascii_whitespace() || ";|&)".contains(next));
    if !ends_word || (place.receiver == "echo" && !text.is_ascii()) {
        return;
    }
    let finding =
        sink.add(at..end, &cx.source[at..end], &["has typographic quotes, which do not quote. Type `", plain, "`."]);
    if !text.contains(['"', '\'', '`', '\\']) {
        finding.mend(at..start, plain);
        finding.mend(start + length..end, plain);
    }
}

examples! {
    punctuation on Windows {
        fires: ["git commit -m “修复 问题”", "grep ‘a b’ f", "echo “hi”", "x --name=“a”", "ls –la", "npm i —save", "ls ｜ wc", "cd a ＆＆ ls", "cd a；ls", "ls\u{3000}-l"],
        clean: ["echo “你好”", "echo 他说“好”；再见", "echo \"a “b” – c\"", "echo a；echo b", "cat 报告—草稿.md", "cat “标题”.md", "echo it’s — fine"],
    }
}
