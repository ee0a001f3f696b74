//! What a command did, or left for its user to do. `report::advice` puts it into words.

#[derive(Debug, Clone)]
pub enum Event {
    Note(String),
}
