//! The cmdlets that start a listing, and `Test-Path`.

use crate::rewrite::emit::{Listing, Purpose, Target, Word, any_of};
use crate::rewrite::powershell::Translator;
use crate::rewrite::powershell::arguments::Arguments;
use crate::rewrite::powershell::conditions::Test;
use crate::rewrite::powershell::value::Value;

pub fn get_children(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let is_literal = arguments.has("LiteralPath");
    let mut targets = match is_literal || arguments.has("Path") {
        true => this.targets(arguments, Purpose::Read)?,
        false => vec![Target::Exact(Word::literal("."))],
    };
    let levels = match this.amount(arguments, "Depth")? {
        Some(depth) => Some(depth.known()? + 1),
        None => None,
    };
    let recurses = arguments.switch("Recurse") || levels.is_some();
    let has_wildcard = matches!(&targets[..], [Target::Matching { .. }]);
    let mut listing = if has_wildcard {
        let listing = Listing::of(targets.pop()?);
        // With `-Recurse`, PowerShell lists inside each folder that matches, but a name with an extension is a filter.
        let is_filter = listing.tests.first().is_some_and(|test| test.contains("*."));
        (!recurses || (is_filter && levels.is_none())).then_some(listing)?
    } else {
        let roots = targets.into_iter().map(Target::exact).collect::<Option<Vec<_>>>()?;
        // A last name that does not exist is searched for in the whole tree, and a file's name usually means that.
        let is_file_name = |root: &String| {
            root.rsplit('/').next().and_then(|name| name.rsplit_once('.')).is_some_and(|(stem, extension)| {
                !stem.is_empty()
                    && !extension.is_empty()
                    && extension.len() <= 4
                    && !extension.starts_with(char::is_uppercase)
            })
        };
        if recurses
            && !is_literal
            && roots.iter().any(|root| root.values().is_some_and(|values| values.iter().any(is_file_name)))
        {
            return None;
        }
        Listing::new(roots, Some(1))
    };
    if recurses {
        listing.depth = levels;
    }
    listing.kind = if arguments.switch("File") { Some('f') } else { arguments.switch("Directory").then_some('d') };
    (listing.shows_hidden, listing.quiet) = (arguments.switch("Force"), arguments.quiet);
    for (name, test) in [("Filter", "-iname"), ("Include", "-iname"), ("Exclude", "! -iname")] {
        let patterns = this.texts(arguments, name)?;
        let is_simple = |pattern: &String| !pattern.is_empty() && !pattern.contains(['[', ']', '`', '/', '\\']);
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
            "Exclude" => listing.tests.extend(patterns.chunks(1).map(|pattern| any_of(test, pattern))),
            "Filter" if let Some(stem) = patterns[0].strip_suffix(".*") => {
                listing.tests.push(any_of(test, &[patterns[0].clone(), stem.to_owned()]));
            }
            _ => listing.tests.push(any_of(test, &patterns)),
        }
    }
    if arguments.switch("Name") {
        return (!(has_wildcard && recurses)).then(|| listing.names(this.machine).map(Value::Lines))?;
    }
    Some(Value::Listing(Box::new(listing)))
}

pub fn get_item(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let mut targets = this.targets(arguments, Purpose::Read)?;
    let mut listing = match targets.len() {
        1 => Listing::of(targets.pop()?),
        _ => Listing::new(targets.into_iter().map(Target::exact).collect::<Option<_>>()?, Some(0)),
    };
    (listing.shows_hidden, listing.quiet) = (arguments.switch("Force"), arguments.quiet);
    // find would give `.` as the name.
    (!(listing.depth == Some(0) && listing.roots_are_folders)).then(|| Value::Listing(Box::new(listing)))
}

pub fn test_path(this: &mut Translator, arguments: &mut Arguments) -> Option<Value> {
    let was_unchecked = this.errors.unchecked;
    let targets = this.targets(arguments, Purpose::Read)?;
    this.errors.unchecked = was_unchecked;
    let flag = match this.choice(arguments, "PathType")?.as_deref() {
        None | Some("any") => 'e',
        Some("leaf") => 'f',
        Some("container") => 'd',
        _ => return None,
    };
    let tests = targets.into_iter().map(|target| match target {
        Target::Exact(path) => Some(Value::Truth(Test::command(format!("[ -{flag} {path} ]")))),
        pattern if flag == 'e' => {
            let listing = Listing { quiet: true, ..Listing::of(pattern) };
            Some(Value::Truth(Test::command(format!("[ -n \"$({})\" ]", listing.find(this.machine, false, "-print")?))))
        }
        _ => None,
    });
    let mut tests = tests.collect::<Option<Vec<_>>>()?;
    if tests.len() == 1 { tests.pop() } else { Some(Value::List(tests)) }
}
