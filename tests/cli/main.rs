//! The built binary, run on real temporary repositories.

#![allow(clippy::disallowed_methods)]

mod adopting;
mod agents;
mod answers;
mod asciidoc;
mod author;
#[cfg(unix)]
mod cases;
mod change;
mod citations;
mod conflicts;
mod declared;
mod discovery;
mod docs;
mod extract;
#[cfg(unix)]
mod forced;
mod graph_loading;
#[cfg(unix)]
mod hooks;
mod house_rules;
mod indexes;
mod input;
mod languages;
mod layers;
mod manners;
mod moved_log;
mod normalize;
mod numbers;
#[cfg(unix)]
mod odd_repositories;
mod output;
mod paths;
mod profiles;
mod proof;
mod quiet;
mod recipes;
mod renumbering;
mod repair;
mod review;
mod rst;
mod script;
mod sides;
mod simulation;
mod sites;
mod styles;
mod support;
mod unread;
mod views;
mod words_kept;
mod work_tree;
mod writes;
