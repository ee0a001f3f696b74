//! The built binary, run on real temporary repositories.

#![allow(clippy::disallowed_methods)]

mod answers;
mod asciidoc;
mod author;
mod change;
mod citations;
mod discovery;
mod docs;
mod extract;
#[cfg(unix)]
mod hooks;
mod house_rules;
mod indexes;
mod input;
mod languages;
mod layers;
mod normalize;
#[cfg(unix)]
mod odd_repositories;
mod output;
mod paths;
mod profiles;
mod recipes;
mod repair;
mod review;
mod rst;
mod sides;
mod support;
mod unread;
mod views;
