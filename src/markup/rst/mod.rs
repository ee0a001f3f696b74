//! reStructuredText, as docutils and Sphinx read it.

mod adornment;
mod directives;
mod drawing;
mod fields;
mod inline;
mod lines;
mod links;
mod marks;
mod mend;
mod read;
mod reflow;
mod rows;
mod tables;
mod targets;
#[cfg(test)]
mod tests;
mod write;

pub struct RestructuredText;
