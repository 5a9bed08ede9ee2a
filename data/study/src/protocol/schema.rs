//! How the protocol's tables and choices are declared, so that each key, choice and default stands once.
//!
//! The parser reads the structs that [`table!`] makes. The editor matches on its enums, so a new key or choice does
//! not compile until it has a form. The tables of `docs/protocol.md` are generated from them.

use std::fmt;

use toml::Value;

/// An enum whose variants have a name in the file.
pub trait Named: Copy + PartialEq + fmt::Display + 'static {
    /// In the order of the forms.
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| it.name() == name)
    }
}

/// A key of one of the protocol's tables.
pub trait Key: Named {
    fn fallback(self) -> Fallback;

    /// Its doc comment, as one line.
    fn meaning(self) -> &'static str;
}

/// What holds while a key is left out.
#[derive(Clone, Debug, PartialEq)]
pub enum Fallback {
    /// Nothing: leaving it out is a mistake.
    Required,
    Value(Value),
    /// What no one value can say, such as `none` or `from the id`.
    Described(&'static str),
}

impl Fallback {
    pub fn of(value: impl Into<Value>) -> Self {
        Self::Value(value.into())
    }

    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Value(value) => Some(value),
            Self::Required | Self::Described(_) => None,
        }
    }
}

/// Declares an enum whose variants are written as the given names.
macro_rules! named {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $text:expr,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$variant_meta])* $variant,)+ }

        impl $crate::protocol::schema::Named for $name {
            const ALL: &'static [Self] = &[$(Self::$variant,)+];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::protocol::schema::Named::name(*self))
            }
        }
    };
}

/// Declares the values that a key can have.
macro_rules! choices {
    (
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)+ }
    ) => {
        $crate::protocol::schema::named! {
            $(#[$meta])*
            #[derive(serde::Serialize, serde::Deserialize)]
            pub enum $name { $($(#[$variant_meta])* #[serde(rename = $text)] $variant = $text,)+ }
        }
    };
}

/// Declares a table of the file: a struct to read it into, and an enum of its keys. A line is one of:
///
/// - `Title => title: String = required,`
/// - `Games => games: u32 = default(1),` for an `Option` field, and a method `games()` that fills in the default;
/// - `Seed => seed: u64 = optional("none"),` for an `Option` field, with what holds without it.
macro_rules! table {
    (
        $(#[$meta:meta])*
        $vis:vis struct $table:ident, keys $keys:ident {
            $(
                $(#[doc = $doc:literal])*
                $(#[allow($($lint:tt)+)])?
                $key:ident => $field:ident: $type:ty = $mode:ident $(($fallback:expr))?,
            )+
        }
    ) => {
        $(#[$meta])*
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $vis struct $table {
            $(
                $(#[doc = $doc])*
                $(#[allow($($lint)+)])?
                $vis $field: $crate::protocol::schema::table!(@type $mode $type),
            )+
        }

        impl $table {
            $($crate::protocol::schema::table!(@method $mode $vis $field $type $(, $fallback)?);)+

            #[allow(dead_code, reason = "only some tables have keys that exclude each other")]
            pub(in $crate::protocol) fn has(&self, key: $keys) -> bool {
                match key { $($keys::$key => $crate::protocol::schema::table!(@has $mode self.$field),)+ }
            }
        }

        $crate::protocol::schema::named! {
            #[doc = concat!("The keys that `", stringify!($table), "` is read from.")]
            pub enum $keys { $($(#[doc = $doc])* $key = stringify!($field),)+ }
        }

        impl $crate::protocol::schema::Key for $keys {
            fn fallback(self) -> $crate::protocol::schema::Fallback {
                use $crate::protocol::schema::{Fallback, table};
                match self { $(Self::$key => table!(@fallback $mode $($fallback)?),)+ }
            }

            fn meaning(self) -> &'static str {
                match self { $(Self::$key => concat!($($doc),*).trim_start(),)+ }
            }
        }
    };

    (@type required $type:ty) => { $type };
    (@type $mode:ident $type:ty) => { Option<$type> };

    (@has required $field:expr) => { true };
    (@has $mode:ident $field:expr) => { $field.is_some() };

    (@method default $vis:vis $field:ident $type:ty, $default:expr) => {
        $vis fn $field(&self) -> $type {
            self.$field.clone().unwrap_or_else(|| $default)
        }
    };
    (@method $($other:tt)+) => {};

    (@fallback required) => { Fallback::Required };
    (@fallback optional $words:expr) => { Fallback::Described($words) };
    (@fallback default $default:expr) => {
        Fallback::Value(toml::Value::try_from($default).expect("a default is a TOML value"))
    };
}

pub(super) use {choices, named, table};
