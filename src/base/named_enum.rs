//! Enums whose variants users write by name.

/// Declares an enum, with the list of its variants and the name that users write for each.
macro_rules! named_enum {
    ($(#[$attribute:meta])* $type:ident { $($variant:ident = $name:literal,)* }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $(#[$attribute])*
        pub enum $type {
            $($variant,)*
        }

        impl $type {
            pub const ALL: [$type; [$($name,)*].len()] = [$($type::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $($type::$variant => $name,)*
                }
            }
        }
    };
}

pub(crate) use named_enum;
