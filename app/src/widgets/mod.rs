//! The parts that screens are made of: those of a game on screen, and fields and tables.

mod fields;
mod reading;
mod table;

pub(crate) use fields::{PathField, PathKind, secret_field, styled_field, submitted, text_field};
pub(crate) use play::widgets::*;
pub(crate) use reading::reading;
pub(crate) use table::{Column, Row, Table};
