//! Every decision and every sentence of dsh-niubash-only. No I/O happens here: hosts spawn, read and print.

pub mod arena;
pub mod bash;
pub mod check;
pub mod doctor;
pub mod dsh;
pub mod hints;
pub mod machine;
mod order;
pub mod rewrite;
pub mod rules;
mod search;
pub mod teaching;
mod text;
pub mod vocabulary;
