//! Reading the work tree as git does.
