//! Reads a file that is too large to load, a piece at a time.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;

use super::Snapshot;
use crate::base::{Error, Result};

const PIECE_BYTES: u64 = 1 << 20;
/// Each piece repeats so much of the one before, so that no name is missed for being cut in two.
const OVERLAP_BYTES: usize = 2048;

impl Snapshot {
    /// Shows the work tree's file at `path` to `visit` until that has an answer.
    pub fn search_on_disk<T>(&self, path: &str, mut visit: impl FnMut(&[u8]) -> ControlFlow<T>) -> Result<Option<T>> {
        let failure = |cause| Error::io("read", path, cause);
        let file = File::open(self.listing.on_disk(&self.root, path)).map_err(failure)?;
        let mut piece = Vec::new();
        while (&file).take(PIECE_BYTES).read_to_end(&mut piece).map_err(failure)? > 0 {
            if let ControlFlow::Break(answer) = visit(&piece) {
                return Ok(Some(answer));
            }
            piece.drain(..piece.len().saturating_sub(OVERLAP_BYTES));
        }
        Ok(None)
    }
}
