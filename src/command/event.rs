//! What a command did, or left for its user to do. `report::advice` puts it into words.

#[derive(Debug, Clone)]
pub enum Event {
    Note(String),
    /// Records lie in another folder than their state calls for. `first` is the path of one.
    Misfiled {
        count: usize,
        first: String,
    },
    /// No index has a generated region. `readme` is the path where one could go.
    NoRegion {
        readme: String,
    },
    RegionsCurrent {
        count: usize,
    },
}
