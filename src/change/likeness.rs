//! Git's measure of how alike two files are: the bytes in lines that both have, as a share of the larger file.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;

/// Git takes a pair for a rename from this many percent on.
const MIN_PERCENT: usize = 50;
/// Files with less in common may share no more than a licence line or an import.
const MIN_SHARED_LINES: usize = 4;

pub struct Lines {
    size: usize,
    /// The bytes that each distinct line takes up, by its hash.
    bytes: HashMap<u64, usize>,
}

impl Lines {
    pub fn of(content: &[u8]) -> Lines {
        let mut lines = Lines { size: 0, bytes: HashMap::default() };
        for line in content.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii_end) {
            *lines.bytes.entry(FixedState::default().hash_one(line)).or_default() += line.len() + 1;
            lines.size += line.len() + 1;
        }
        lines
    }

    pub fn is_like(&self, other: &Lines) -> bool {
        let larger = self.size.max(other.size);
        if self.size.min(other.size) * 100 < larger * MIN_PERCENT {
            return false;
        }
        let shared = self.bytes.iter().filter_map(|(line, bytes)| Some(*bytes.min(other.bytes.get(line)?)));
        shared.clone().count() >= MIN_SHARED_LINES && shared.sum::<usize>() * 100 >= larger * MIN_PERCENT
    }
}
