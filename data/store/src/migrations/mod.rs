//! What a migration does beyond its SQL. It must go on working on the tables as they were in its format.

pub(crate) mod format_2;
