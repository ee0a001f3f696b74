//! Markdown's rows.

use super::Markdown;
use crate::markup::Rows;

impl Rows for Markdown {}
