//! The core, bound to JavaScript.
