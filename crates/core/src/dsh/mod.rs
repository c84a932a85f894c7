//! The decisions and sentences that only the dsh plugin needs.

pub mod calls;
pub mod config;
pub mod health;
pub mod rows;
