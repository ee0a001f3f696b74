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
    /// The likeliest first.
    const ALL: [Order; 3] = [Order::Ascending, Order::Descending, Order::ByTitle];

    pub fn compare(self, a: &Record, b: &Record) -> Ordering {
        match self {
            Order::Ascending => a.order().cmp(&b.order()),
            Order::Descending => b.order().cmp(&a.order()),
            Order::ByTitle => a.title_key().cmp(&b.title_key()),
        }
    }

    /// Whether at most one in five neighbours are the wrong way round.
    fn fits(self, neighbours: &[[&Record; 2]]) -> bool {
        let wrong = neighbours.iter().filter(|[a, b]| self.compare(a, b).is_gt()).count();
        wrong * 5 <= neighbours.len()
    }
}

/// The order of the rows under each heading, by the heading's text.
pub struct Orders {
    /// For a heading with too few rows to show an order.
    usual: Option<Order>,
    by_heading: HashMap<String, Option<Order>>,
}

impl Orders {
    /// From one index, or from the versions of it that a merge joins.
    pub fn learn(catalog: &Catalog, versions: &[&Index]) -> Orders {
        let mut neighbours: HashMap<&str, Vec<[&Record; 2]>> = HashMap::default();
        for index in versions {
            for list in index.rows.chunk_by(Row::shares_list) {
                let records = || list.iter().filter_map(Row::record).map(|at| &catalog.records[at]);
                let pairs = records().zip(records().skip(1)).map(<[_; 2]>::from);
                neighbours.entry(index.heading_above(&list[0])).or_default().extend(pairs);
            }
        }
        let all: Vec<[&Record; 2]> = neighbours.values().flatten().copied().collect();
        let usual = Order::ALL.into_iter().find(|order| order.fits(&all));
        let order_of = |own: &[[&Record; 2]]| usual.into_iter().chain(Order::ALL).find(|order| order.fits(own));
        Orders {
            usual,
            by_heading: neighbours.iter().map(|(heading, own)| ((*heading).to_owned(), order_of(own))).collect(),
        }
    }

    /// `None` where the rows are in no order.
    pub fn under(&self, heading: &str) -> Option<Order> {
        self.by_heading.get(heading).copied().unwrap_or(self.usual)
    }
}

impl Index {
    pub fn heading_above(&self, row: &Row) -> &str {
        row.heading.map_or("", |at| &self.page.document.headings[at].text)
    }
}
