//! Edits fields in Markdown.

use super::Markdown;
use crate::markup::Fields;

impl Fields for Markdown {}
