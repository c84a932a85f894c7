use super::{Context, Sink, Triggers};
use crate::bash::Signs;

rule! {
    /// Separates file names with commas, as in a PowerShell list.
    ///
    /// Bash takes `src,tests` for one name. That is legal and now and then meant, so the command runs, with a note.
    ///
    /// ```text
    /// mkdir src,tests
    /// ```
    ///
    /// Instead:
    ///
    /// ```text
    /// mkdir src tests
    /// ```
    "comma-list", PowerShell, Warn, check
}

const TRIGGERS: Triggers = Triggers { signs: Signs::of(","), ..Triggers::NONE };

fn check(cx: &Context, sink: &mut Sink) {
    for place in cx.words().iter().filter(|place| matches!(place.receiver, "mkdir" | "touch" | "rm")) {
        let is_list =
            |text: &&str| text.trim_end_matches(',').contains(',') && !text.contains('{') && !text.starts_with('-');
        if let Some(text) = place.word.bare().filter(is_list).filter(|_| place.previous != "-m") {
            sink.add(place.word.span(), text, &["is one name in Bash. Separate names with spaces."]);
        }
    }
}

examples! {
    lists on Windows {
        fires: ["mkdir a,b", "rm -f a.txt,b.txt"],
        clean: ["mkdir -p src/{a,b}", "mkdir 'a,b'", "mkdir -m u=rwx,g=rx d"],
    }
}
