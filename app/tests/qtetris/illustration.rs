//! The briefings' moving pictures.

use std::collections::BTreeSet;

use egui::{Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use games::tetris::{Handling, Options, Rules, Version};
use play::tetris::Illustration;
use study::protocol::{Words, english};

use crate::desk::Desk;

#[test]
fn every_caption_is_shown_and_read_out_under_both_handlings() {
    let captions = english()
        .iter()
        .filter(|(id, _)| id.starts_with("show_"))
        .map(|(_, text)| text.clone());
    let captions: BTreeSet<_> = captions.collect();
    for handling in Handling::ALL {
        let mut seen = BTreeSet::new();
        let changed = |version, change: fn(&mut Options)| {
            Rules::preset(version, handling).with(change).unwrap()
        };
        let options = [
            changed(Version::Classical, |it| it.rotation = false),
            changed(Version::FixedAge, |it| it.cascade = true),
            changed(Version::FixedAge, |it| {
                (it.random_age, it.hidden_age) = (true, true)
            }),
            changed(Version::MinimalAge, |it| {
                it.pieces = "trominoes".parse().unwrap()
            }),
            changed(Version::MaximalAge, |it| it.once = true),
        ];
        for rules in Version::ALL
            .map(|version| Rules::preset(version, handling))
            .into_iter()
            .chain(options)
        {
            let picture = Illustration::new(rules, &Words::default());
            let mut desk = Desk::new(picture, |picture, ui, now| {
                picture.show(ui, vec2(300.0, 320.0), now)
            });
            for _ in 0..45 {
                desk.frame(700, []);
                seen.extend(
                    desk.harness
                        .get_by_role(Role::Image)
                        .accesskit_node()
                        .label(),
                );
            }
        }
        assert_eq!(seen, captions, "{handling:?}");
    }
}
