//! niu runs a background job in a new shell, which gets the variables but not `$1`, `$2` and so on.

use super::{Edit, any_within, in_order, insert};
use crate::bash::{Part, PartKind, Script, Span};

const SAVED: &str = "niubash_only_arguments";

pub(super) fn pass_arguments(script: &Script, edits: &mut Vec<Edit>) {
    let parts = script.words().flat_map(|word| word.parts);
    let uses = in_order(parts.filter(|part| is_argument(part)).map(Part::span).collect());
    if uses.is_empty() || !script.source.contains('&') {
        return;
    }
    for job in jobs(script).unwrap_or_default() {
        if any_within(&uses, &job) {
            let start = format!("{SAVED}=(\"$@\"); {{ set -- \"${{{SAVED}[@]}}\"; ");
            edits.extend([insert(job.start, &start), insert(job.end, "; } ")]);
        }
    }
}

fn is_argument(part: &Part) -> bool {
    let name = part.raw.trim_start_matches(['$', '{']);
    let name = name.strip_prefix('#').filter(|rest| !matches!(*rest, "" | "}")).unwrap_or(name);
    part.kind == PartKind::Parameter && name.starts_with(|first| matches!(first, '1'..='9' | '@' | '*' | '#'))
}

/// The lists that end in `&`, outside substitutions, from what stands between the commands.
fn jobs(script: &Script) -> Option<Vec<Span>> {
    let source = script.source;
    let commands = script.commands.iter().map(|command| command.span.clone());
    let words = script.other_words.iter().map(|word| word.span()).chain(script.reserved_words());
    let mut pieces = in_order(commands.chain(words).collect()).into_iter().peekable();
    let mut heredocs = script.heredocs.iter().peekable();
    let line_length = |at: usize| Some(source.get(at..)?.bytes().take_while(|&byte| byte != b'\n').count());

    // Where the current list starts, and those around it.
    let (mut start, mut outer) = (None, Vec::new());
    let (mut jobs, mut at, mut continues) = (Vec::new(), 0, false);
    while at < source.len() {
        while heredocs.next_if(|heredoc| heredoc.body.start < at).is_some() {}
        while pieces.next_if(|piece| piece.start < at || piece.is_empty()).is_some() {}
        if let Some(heredoc) = heredocs.next_if(|heredoc| heredoc.body.start == at) {
            at = heredoc.body.end + line_length(heredoc.body.end)?;
            continue;
        }
        let length = match (pieces.next_if(|piece| piece.start == at), &source.as_bytes()[at..]) {
            (Some(piece), _) => piece.len(),
            (_, [b'#', ..]) => line_length(at)?,
            (_, [b'&' | b'>' | b'<', b'&', ..] | [b'&', b'>', ..] | [b'|', b'|' | b'&', ..] | [b'\\', b'\n', ..]) => 2,
            _ => source.ceil_char_boundary(at + 1) - at,
        };
        let token = source.get(at..at + length)?;
        match token {
            " " | "\t" | "\\\n" => {}
            _ if token.starts_with('#') => {}
            "\n" if continues => {}
            "&&" | "||" | "|" | "|&" => continues = true,
            "&" => jobs.push(start.take()?..at),
            ";" | "\n" | "then" | "elif" | "else" | "do" => start = None,
            // Its patterns have brackets that do not pair up.
            "case" => return None,
            "(" | "{" | "if" | "for" | "select" | "while" | "until" => {
                outer.push(start.take().unwrap_or(at));
                continues = false;
            }
            ")" | "}" | "fi" | "done" => start = Some(outer.pop()?),
            _ => (start, continues) = (start.or(Some(at)), false),
        }
        at += length;
    }
    Some(jobs)
}
