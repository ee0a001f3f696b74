//! Forced pushes, and hooks beside hook managers.
