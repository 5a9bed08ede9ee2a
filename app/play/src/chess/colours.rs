//! A colour for each family.

use std::collections::BTreeMap;

use egui::Color32;
use games::chess::{Action, Family, Side, Square, View};

/// Light enough for dark text, and unlike the yellow of the last move.
const HUES: [Color32; 9] = [
    Color32::from_rgb(0x5c, 0xc4, 0xff),
    Color32::from_rgb(0xff, 0x9a, 0x4d),
    Color32::from_rgb(0xff, 0x8f, 0xd2),
    Color32::from_rgb(0x9c, 0xe0, 0x4a),
    Color32::from_rgb(0x3d, 0xe0, 0xd0),
    Color32::from_rgb(0xd3, 0x94, 0xff),
    Color32::from_rgb(0xff, 0x7d, 0x85),
    Color32::from_rgb(0x3f, 0xbf, 0x7f),
    Color32::from_rgb(0xd6, 0xb4, 0x8c),
];

/// By a family's home, its place in [`HUES`].
pub(super) struct Colours(BTreeMap<Square, usize>);

impl Colours {
    /// A lone piece that splits gets the colour that its side, and then the board, uses least, and keeps it.
    pub(super) fn after<'a>(views: impl IntoIterator<Item = &'a View>) -> Self {
        let mut colours = Self(BTreeMap::new());
        let moves = views.into_iter().filter_map(|view| view.last.as_ref());
        for split in moves.filter(|last| last.chosen.action == Action::Split) {
            let Some(new) = split
                .before
                .family(split.chosen.from)
                .filter(|family| !family.is_at_risk())
            else {
                continue;
            };
            let mut uses = [(0, 0); HUES.len()];
            let families = Side::ALL
                .into_iter()
                .flat_map(|side| split.before.split_families(side));
            for family in families.filter(|family| family.is_at_risk()) {
                let (own, all) = &mut uses[colours.hue(family)];
                *own += u32::from(family.side == new.side);
                *all += 1;
            }
            let least_used = (0..HUES.len()).min_by_key(|&hue| uses[hue]);
            colours.0.insert(new.home, least_used.unwrap_or(0));
        }
        colours
    }

    pub(super) fn of(&self, family: Family) -> Color32 {
        HUES[self.hue(family)]
    }

    fn hue(&self, family: Family) -> usize {
        self.0.get(&family.home).copied().unwrap_or(0)
    }
}
