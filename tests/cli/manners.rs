//! What the commands write into records and indexes.
