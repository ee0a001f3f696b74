//! Many branches that add and settle records at once.
