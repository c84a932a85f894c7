//! One report on the machine, for dsh and the command line.

use std::fmt;

use serde::Serialize;

use crate::machine::{Candidate, Host, Profile, locate};

/// What a host has found out.
#[derive(Debug, Clone, Copy)]
pub struct Examination<'a> {
    pub host: &'a Host,
    pub niu_path: Option<&'a str>,
    pub found: Option<&'a Candidate>,
    pub profile: &'a Profile,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Fact {
    pub name: &'static str,
    pub value: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub problem: String,
    pub fix: String,
}

/// Displays as the text report and serializes as the JSON one. A host adds what only it knows to `facts` and
/// `problems`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Report {
    pub facts: Vec<Fact>,
    pub problems: Vec<Problem>,
}

impl Report {
    pub fn new(examination: Examination) -> Self {
        let Examination { host, niu_path, found, .. } = examination;
        let mut report = Self { facts: Vec::new(), problems: Vec::new() };
        match found {
            Some(niu) => report.facts.push(Fact { name: "niu", value: niu.path.clone() }),
            None => report.problems.push(Problem {
                problem: locate::not_found(host, niu_path),
                fix: locate::how_to_install(host.platform),
            }),
        }
        report
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.facts.iter().try_for_each(|fact| writeln!(f, "{}: {}", fact.name, fact.value))?;
        self.problems.iter().try_for_each(|problem| writeln!(f, "{problem}"))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  Fix: {}", self.problem, self.fix)
    }
}
