//! Merge conflicts in indexes and records.
