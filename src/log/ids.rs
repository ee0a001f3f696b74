//! Positions of logs, records and sequences, each a type of its own so that one cannot stand in for another.

pub use typed_index_collections::{TiSlice, TiVec};

macro_rules! position {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(usize);

        impl From<usize> for $name {
            fn from(position: usize) -> $name {
                $name(position)
            }
        }

        impl From<$name> for usize {
            fn from(id: $name) -> usize {
                id.0
            }
        }
    };
}

position! {
    /// A record of one side. Only a [`Pairing`](crate::change::Pairing) carries it to the other.
    RecordId
}

position! {
    /// A log of one side.
    LogId
}

position! {
    /// A run of numbers within a log. A subfolder that counts from 1 again has its own.
    SequenceId
}

impl SequenceId {
    /// The sequence of the log's own folder.
    pub const MAIN: SequenceId = SequenceId(0);
}
