//! Tells the user what a writing command did, and what comes next.

use crate::base::phrasing;
use crate::command::Event;

pub fn render(events: &[Event]) -> String {
    let notes = events.iter().map(|Event::Note(words)| words);
    notes.flat_map(|note| note.lines()).map(|line| phrasing::printable(line) + "\n").collect()
}
