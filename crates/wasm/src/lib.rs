//! The core, bound to JavaScript. Nothing is decided here: values are only carried across.

mod checker;
mod input;
mod report;
mod values;
