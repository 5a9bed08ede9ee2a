//! Stations, and what keeps their codes and orders apart.

use super::{Session, Study, orders};
use crate::{Error, Id, Result};

/// The prefix of the file that a study begins in.
const FIRST_PREFIX: &str = "A";

/// A laptop that collects data, with its own copy of the study.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Station {
    pub id: Id,
    pub name: String,
    /// What its generated codes start with.
    pub prefix: String,
    /// The row of the Latin square that its first participant gets.
    pub first_row: u32,
}

impl Station {
    pub const MAX_NAME_CHARS: usize = 40;
    pub const MAX_PREFIX_CHARS: usize = 8;
}

impl Study {
    /// The prefix that a station made from this file gets unless another is given.
    ///
    /// Stations cannot see each other's additions, so `A` makes `B` and `C`, but `B` makes `BA` and `BB`.
    pub fn next_prefix(&self) -> Option<String> {
        let stem = if self.station.prefix == FIRST_PREFIX {
            ""
        } else {
            &self.station.prefix
        };
        let mut prefixes = ('A'..='Z').map(|letter| format!("{stem}{letter}"));
        prefixes.find(|prefix| {
            prefix.len() <= Station::MAX_PREFIX_CHARS && self.station_with_prefix(prefix).is_none()
        })
    }

    pub fn sessions_at(&self, station: &Station) -> impl Iterator<Item = &Session> {
        self.sessions
            .iter()
            .filter(|session| session.station == station.id)
    }

    /// The station that adding one would make, or why there can be none so named.
    pub fn new_station(&self, name: &str, prefix: Option<&str>) -> Result<Station> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=Station::MAX_NAME_CHARS).contains(&name.chars().count())
            || name.contains(char::is_control)
        {
            return Err(Error::StationName(Station::MAX_NAME_CHARS));
        }
        if let Some(taken) = self
            .stations
            .iter()
            .find(|station| station.name.to_lowercase() == name.to_lowercase())
        {
            return Err(Error::StationNameTaken(taken.name.clone()));
        }
        let prefix = prefix
            .map(|prefix| prefix.trim().to_owned())
            .or_else(|| self.next_prefix());
        let prefix = prefix.ok_or(Error::NoPrefixLeft)?;
        let is_plain = prefix.starts_with(char::is_alphanumeric)
            && prefix.chars().all(|c| c.is_alphanumeric() || c == '-');
        if !is_plain || prefix.chars().count() > Station::MAX_PREFIX_CHARS {
            return Err(Error::Prefix(Station::MAX_PREFIX_CHARS));
        }
        if let Some(Station { name, prefix, .. }) = self.station_with_prefix(&prefix) {
            return Err(Error::PrefixTaken {
                station: name.clone(),
                prefix: prefix.clone(),
            });
        }
        Ok(Station {
            id: Id::fresh(),
            name,
            prefix,
            first_row: self.spare_row(),
        })
    }

    fn station_with_prefix(&self, prefix: &str) -> Option<&Station> {
        self.stations
            .iter()
            .find(|station| station.prefix.to_uppercase() == prefix.to_uppercase())
    }

    /// The least used first row, as far from the others as can be, so that half-filled squares fill each other's gaps.
    fn spare_row(&self) -> u32 {
        let protocol = self.protocol();
        let rows = orders(protocol, protocol.arm_ids().next().flatten()).len() as u32;
        let uses = |row: u32| {
            self.stations
                .iter()
                .filter(|station| station.first_row % rows == row % rows)
                .count()
        };
        let fewest = (0..rows).map(uses).min().unwrap_or(0);
        let room = |row: u32| {
            (0..rows)
                .take_while(|&far| uses(row + far).max(uses(row + rows - far)) == fewest)
                .count()
        };
        (0..rows).rev().max_by_key(|&row| room(row)).unwrap_or(0)
    }
}
