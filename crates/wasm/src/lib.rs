//! The core, bound to JavaScript. Nothing is decided here: values are only carried across.

mod calls;
mod checker;
mod config;
mod input;
mod installation;
mod report;
mod rows;
mod values;
