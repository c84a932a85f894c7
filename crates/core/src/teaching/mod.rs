//! What the model is told about this machine.
