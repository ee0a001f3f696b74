//! Git's measure of how alike two files are: the bytes in the pieces that both have, as a share of the larger file.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;

/// Git takes a pair for a rename from this many percent on.
const MIN_PERCENT: usize = 50;
/// Files with less in common may share no more than a licence line or an import.
const MIN_SHARED_PIECES: usize = 4;
/// A piece is a line, or this many bytes of a longer one.
const PIECE_BYTES: usize = 64;

pub struct Pieces {
    size: usize,
    /// The bytes that each distinct piece takes up, by its hash.
    bytes: HashMap<u64, usize>,
}

impl Pieces {
    pub fn of(content: &[u8]) -> Pieces {
        let mut pieces = Pieces { size: 0, bytes: HashMap::default() };
        for line in content.split(|byte| *byte == b'\n') {
            let line = [line.trim_ascii_end(), b"\n"].concat();
            for piece in line.chunks(PIECE_BYTES) {
                *pieces.bytes.entry(FixedState::default().hash_one(piece)).or_default() += piece.len();
            }
            pieces.size += line.len();
        }
        pieces
    }

    pub fn is_like(&self, other: &Pieces) -> bool {
        let larger = self.size.max(other.size);
        if self.size.min(other.size) * 100 < larger * MIN_PERCENT {
            return false;
        }
        let shared = self.bytes.iter().filter_map(|(piece, bytes)| Some(*bytes.min(other.bytes.get(piece)?)));
        shared.clone().count() >= MIN_SHARED_PIECES && shared.sum::<usize>() * 100 >= larger * MIN_PERCENT
    }
}

#[cfg(test)]
mod tests {
    use super::Pieces;

    #[test]
    fn an_edit_at_the_end_of_a_long_line_spoils_only_its_last_piece() {
        let text = |end: &str| (0..5).map(|n| format!("{}{end}\n", format!("row {n} ").repeat(40))).collect::<String>();
        assert!(Pieces::of(text("old").as_bytes()).is_like(&Pieces::of(text("new").as_bytes())));
    }
}
