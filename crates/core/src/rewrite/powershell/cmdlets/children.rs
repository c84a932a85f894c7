//! The cmdlets that start a listing, and `Test-Path`.

use crate::arena::text;
use crate::rewrite::emit::{Listing, Purpose, Target, Word, any_of};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::conditions::Test;
use crate::rewrite::powershell::value::Value;
use crate::search;

pub fn get_children<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let is_literal = arguments.has("LiteralPath");
    let targets = match is_literal || arguments.has("Path") {
        true => this.targets(arguments, Purpose::Read)?,
        false => this.arena.slice(&[Target::Exact(Word::literal("."))]),
    };
    let levels = match this.amount(arguments, "Depth")? {
        Some(depth) => Some(depth.known()? + 1),
        None => None,
    };
    let recurses = arguments.switch("Recurse") || levels.is_some();
    let has_wildcard = matches!(targets, [Target::Matching { .. }]);
    let mut listing = if has_wildcard {
        let listing = Listing::of(this.arena, targets[0]);
        // With `-Recurse`, PowerShell lists inside each folder that matches, but a name with an extension is a filter.
        let is_filter = listing.tests.first().is_some_and(|test| search::holds(test, "*."));
        (!recurses || (is_filter && levels.is_none())).then_some(listing)?
    } else {
        let roots = this.exact(targets)?;
        // A last name that does not exist is searched for in the whole tree, and a file's name usually means that.
        let is_file_name = |root: &&str| {
            root.rsplit('/').next().and_then(|name| name.rsplit_once('.')).is_some_and(|(stem, extension)| {
                !stem.is_empty()
                    && !extension.is_empty()
                    && extension.len() <= 4
                    && !extension.starts_with(char::is_uppercase)
            })
        };
        if recurses
            && !is_literal
            && roots.iter().any(|root| root.values(this.arena).is_some_and(|values| values.iter().any(is_file_name)))
        {
            return None;
        }
        Listing::new(this.arena, roots, Some(1))
    };
    if recurses {
        listing.depth = levels;
    }
    listing.kind = if arguments.switch("File") { Some('f') } else { arguments.switch("Directory").then_some('d') };
    (listing.shows_hidden, listing.quiet) = (arguments.switch("Force"), arguments.quiet);
    for (name, test) in [("Filter", "-iname"), ("Include", "-iname"), ("Exclude", "! -iname")] {
        let patterns = this.texts(arguments, name)?;
        let is_simple = |pattern: &&str| !pattern.is_empty() && !pattern.contains(['[', ']', '`', '/', '\\']);
        let applies = match name {
            // A filter has the wildcards of DOS, in which `?` and `.*` also match nothing.
            "Filter" => {
                patterns.len() == 1 && !patterns[0].contains('?') && patterns[0] != ".*" && !patterns[0].ends_with('.')
            }
            // Without `-Recurse` these look at the path itself, and with `-LiteralPath` versions differ.
            _ => (recurses || has_wildcard) && !is_literal && levels.is_none() && !arguments.has("Name"),
        };
        match name {
            _ if patterns.is_empty() => {}
            _ if !applies || !patterns.iter().all(is_simple) => return None,
            "Exclude" => {
                patterns.chunks(1).for_each(|pattern| listing.narrow(this.arena, any_of(this.arena, test, pattern)))
            }
            "Filter" if let Some(stem) = patterns[0].strip_suffix(".*") => {
                listing.narrow(this.arena, any_of(this.arena, test, &[patterns[0], stem]));
            }
            _ => listing.narrow(this.arena, any_of(this.arena, test, patterns)),
        }
    }
    if arguments.switch("Name") {
        return (!(has_wildcard && recurses)).then(|| listing.names(this.machine).map(Value::Lines))?;
    }
    Some(Value::Listing(this.arena.keep(listing)))
}

pub fn get_item<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let targets = this.targets(arguments, Purpose::Read)?;
    let mut listing = match targets.len() {
        1 => Listing::of(this.arena, targets[0]),
        _ => Listing::new(this.arena, this.exact(targets)?, Some(0)),
    };
    (listing.shows_hidden, listing.quiet) = (arguments.switch("Force"), arguments.quiet);
    // find would give `.` as the name.
    (!(listing.depth == Some(0) && listing.roots_are_folders)).then(|| Value::Listing(this.arena.keep(listing)))
}

pub fn test_path<'a>(this: &mut Translator<'a>, arguments: &mut Arguments<'a>) -> Option<Value<'a>> {
    let was_unchecked = this.errors.unchecked;
    let targets = this.targets(arguments, Purpose::Read)?;
    this.errors.unchecked = was_unchecked;
    let flag = match this.choice(arguments, "PathType")? {
        None | Some("any") => 'e',
        Some("leaf") => 'f',
        Some("container") => 'd',
        _ => return None,
    };
    let tests = targets.iter().map(|target| match *target {
        Target::Exact(path) => Some(Value::Truth(Test::Command(text!(this.arena, "[ -{flag} {path} ]")))),
        pattern if flag == 'e' => {
            let listing = Listing { quiet: true, ..Listing::of(this.arena, pattern) };
            Some(Value::Truth(Test::Command(text!(
                this.arena,
                "[ -n \"$({})\" ]",
                listing.find(this.machine, false, "-print")?
            ))))
        }
        _ => None,
    });
    this.arena.all(tests).map(|tests| if let [test] = tests { *test } else { Value::List(tests) })
}
