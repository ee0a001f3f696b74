use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::checks::{Expression, FieldKey, Selection, Words};
use super::values::ProfileName;
use super::*;
use crate::base::{RuleId as RuleName, Text};
use crate::config::{Pattern, profile};
use crate::testing::assert_generated;

macro_rules! schemas {
    ($($type:ident => $schema:tt),*) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

schemas! {
    RuleName => {"type": "string", "enum": RuleName::names()},
    ProfileName => {"type": "string", "enum": profile::names()},
    Allowed => {"type": "string", "anyOf": [{"enum": RuleName::names()}, {"enum": ItemKind::ALL.map(ItemKind::name)}, {"pattern": "^house-rule/.+$"}]},
    Expression => {"type": "string", "minLength": 1},
    FieldKey => {"type": "string", "minLength": 1},

    Words => {"type": ["string", "integer", "boolean", "array"], "items": {"type": ["string", "number", "boolean"]}, "minItems": 1},
    Selection => {"type": "object", "additionalProperties": {"type": ["string", "integer", "boolean", "array"]}},
    Glob => {"type": "string"},
    Globs => {"type": ["string", "array"], "items": {"type": "string"}, "minItems": 1},
    SectionName => {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}, "minItems": 1}]},
    Pattern => {"type": "string"},
    IndexSetting => {"anyOf": [{"enum": ["none", "generated"]}, {"type": "string", "pattern": "\\."}, {"type": "array", "items": {"type": "string"}}]}
}

#[test]
fn the_json_schema_is_current() {
    let schema = schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<log::TopLevel>();
    assert_generated("adrgate.schema.json", &format!("{:#}\n", schema.to_value()));
}

#[test]
fn empty_settings_are_the_defaults() {
    for text in ["", "# nothing yet\n", "\u{feff}logs:\r\nrules:\r\n"] {
        let file = SettingsFile::parse(FILE, None, Text::new(text)).unwrap();
        assert!(Settings::of(vec![file], Vec::new()).unwrap().logs.is_empty());
    }
}
