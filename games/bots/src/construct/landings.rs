//! Where a chosen deal can be put.

use games::tetris::{Deal, Falling, Position, Rules};

use crate::tetris::{Hands, Reach, Situation};

/// Everywhere that keys can put `deal`.
pub(super) fn landings(rules: &Rules, position: &Position, deal: Deal) -> Vec<Falling> {
    let Some(falling) = Falling::spawn(rules, position.field(), deal) else {
        return Vec::new();
    };
    let situation = Situation {
        rules,
        position,
        falling,
        next: None,
        rows: 0,
    };
    Reach::search(&situation, Hands::THOROUGH)
        .landings(&situation)
        .collect()
}
