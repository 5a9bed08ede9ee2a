//! Reading the table `revisions`.

use std::sync::Arc;

use rusqlite::{Connection, Result};
use study::{Protocol, Revision};

use crate::columns::{RowValues, damaged, select};

pub(crate) fn all(connection: &Connection) -> Result<Vec<Revision>> {
    let sql = "SELECT uuid, number, created_at, protocol,
                      count(*) OVER (PARTITION BY number), row_number() OVER (PARTITION BY number ORDER BY created_at, uuid)
               FROM revisions ORDER BY number, created_at, uuid";
    let revisions = select(connection, sql, [], |row| {
        let number: u32 = row.value(1)?;
        let text: String = row.value(3)?;
        let twins: u32 = row.value(4)?;
        let place: u32 = row.value(5)?;
        let protocol = Protocol::parse(&text)
            .map_err(|error| damaged(format!("its protocol has a mistake on {error}")))?;
        let label = match ('a'..='z').nth(place as usize - 1) {
            _ if twins == 1 => number.to_string(),
            Some(letter) => format!("{number}{letter}"),
            None => format!("{number}-{place}"),
        };
        Ok(Revision {
            id: row.value(0)?,
            number,
            label,
            created_at: row.value(2)?,
            protocol: Arc::new(protocol),
        })
    })?;
    if revisions.is_empty() {
        Err(damaged("it has no protocol"))
    } else {
        Ok(revisions)
    }
}
