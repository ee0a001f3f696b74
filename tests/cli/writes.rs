//! What a write leaves on disk, whatever happens to it.
