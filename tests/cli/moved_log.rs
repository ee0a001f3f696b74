//! A log whose folder is renamed.
