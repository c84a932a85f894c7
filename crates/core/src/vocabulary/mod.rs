//! The words of other shells and their Bash spellings, shared by rules, rewrites, hints and the manual.
