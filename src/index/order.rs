//! The order that an index keeps its rows in. New rows, renumbered rows and merged rows all follow it.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::{Index, Row};
use crate::log::{Catalog, Record};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Ascending,
    Descending,
    ByTitle,
}

impl Order {
    /// Every order, the likeliest first.
    const ALL: [Order; 3] = [Order::Ascending, Order::Descending, Order::ByTitle];

    pub fn compare(self, a: &Record, b: &Record) -> Ordering {
        match self {
            Order::Ascending => a.order().cmp(&b.order()),
            Order::Descending => b.order().cmp(&a.order()),
            Order::ByTitle => a.title_key().cmp(&b.title_key()),
        }
    }

    /// The place for `record` among `others` that leaves the fewest of them on its wrong side, and the last of several.
    /// A binary search would be led astray by one row that is out of place.
    pub fn position<'a>(self, others: impl IntoIterator<Item = &'a Record>, record: &Record) -> usize {
        let (mut position, mut balance) = (0, 0);
        for (at, other) in others.into_iter().enumerate() {
            balance += if self.compare(other, record).is_le() { 1 } else { -1 };
            if balance >= 0 {
                (position, balance) = (at + 1, 0);
            }
        }
        position
    }

    /// The first order that `neighbours` keep well, or else the first that they keep for the most part.
    fn of(neighbours: &[[&Record; 2]], likeliest: Option<Order>) -> Option<Order> {
        let orders = || likeliest.into_iter().chain(Order::ALL);
        let wrong = |order: &Order| neighbours.iter().filter(|[a, b]| order.compare(a, b).is_gt()).count();
        let well_kept = orders().find(|order| wrong(order) * 4 < neighbours.len());
        well_kept.or_else(|| orders().find(|order| wrong(order) * 3 <= neighbours.len()))
    }
}

/// Records that are named after one day may stand either way round, so they show no order.
fn share_a_day(a: &Record, b: &Record) -> bool {
    a.id.is_none() && a.name.date().is_some_and(|day| Some(day) == b.name.date())
}

/// The order of the rows under each heading, by the heading's text.
pub struct Orders {
    /// The order of the index as a whole, for a heading with too few rows to show one.
    usual: Option<Order>,
    by_heading: HashMap<String, Option<Order>>,
}

impl Orders {
    /// Learns the orders from one index, or from the versions of it that a merge joins.
    pub fn learn(catalog: &Catalog, versions: &[&Index]) -> Orders {
        let mut neighbours: HashMap<&str, Vec<[&Record; 2]>> = HashMap::default();
        for index in versions {
            for list in index.rows.chunk_by(Row::shares_list) {
                let records = || list.iter().filter_map(Row::record).map(|at| &catalog.records[at]);
                let pairs = records().zip(records().skip(1)).filter(|(a, b)| !share_a_day(a, b)).map(<[_; 2]>::from);
                neighbours.entry(index.heading_above(&list[0])).or_default().extend(pairs);
            }
        }
        let all: Vec<[&Record; 2]> = neighbours.values().flatten().copied().collect();
        let usual = Order::of(&all, None);
        let by_heading = neighbours.iter().map(|(heading, own)| ((*heading).to_owned(), Order::of(own, usual)));
        Orders { usual, by_heading: by_heading.collect() }
    }

    /// The order of the rows under `heading`, if they keep one.
    pub fn under(&self, heading: &str) -> Option<Order> {
        self.by_heading.get(heading).copied().unwrap_or(self.usual)
    }
}

impl Index {
    pub fn heading_above(&self, row: &Row) -> &str {
        row.heading.map_or("", |at| &self.page.document.headings[at].text)
    }
}
