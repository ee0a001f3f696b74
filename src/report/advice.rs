//! Tells the user what a writing command did, and what comes next.

use crate::base::phrasing;
use crate::command::Event;
use crate::index::RegionKind;

pub fn render(events: &[Event]) -> String {
    let mut out = String::new();
    for event in events {
        for line in words(event).lines() {
            out += &phrasing::printable(line);
            out.push('\n');
        }
    }
    out
}

fn words(event: &Event) -> String {
    match event {
        Event::Note(words) => words.clone(),
        Event::Misfiled { count, first } => {
            format!(
                "{} misfiled, such as {first}; `adrgate check --fix` files them.",
                phrasing::count(*count, "record")
            )
        }
        Event::NoRegion { readme } => format!(
            "There is no generated region. To have one, paste this pair into {readme} and run `adrgate index` again:\n\n{}\nThe names are {}. A hand-kept index is repaired by `adrgate check --fix`.",
            RegionKind::Current.markers(),
            phrasing::choices(RegionKind::ALL.map(RegionKind::name))
        ),
        Event::RegionsCurrent { count } => format!("{} up to date.", phrasing::count(*count, "generated region")),
    }
}
