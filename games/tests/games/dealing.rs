//! The draws. The pinned values come from OpenSSL's `chacha20`, mapped as `docs/recording.md` says.

use std::collections::BTreeMap;

use games::tetris::{Deal, Pick, Piece, Rules, Setup, Version};
use games::{Game, Random, Seed};

use crate::table::{Table, changed, standard, thesis};

/// A game of at least 14 rounds, in which `keys` steer every piece.
fn played(rules: Rules, seed: u64, keys: &str) -> Table {
    let mut table = Table::of(
        &Setup::new(changed(rules, |rules| rules.height = 64)),
        Seed(seed),
    );
    for _ in 0..14 {
        table.place(keys);
    }
    table
}

fn deals(table: &Table) -> Vec<Deal> {
    table
        .rounds
        .iter()
        .map(|round| round.placed[0].deal)
        .collect()
}

/// What each round's piece, or its left copy, ended up as.
fn pieces(table: &Table) -> Vec<Piece> {
    let mut pieces: Vec<_> = deals(table)
        .iter()
        .map(|deal| deal.piece(Pick::First))
        .collect();
    for collapse in table
        .rounds
        .iter()
        .flat_map(|round| &round.resolution.collapses)
        .filter(|c| c.was.copy == 0)
    {
        pieces[collapse.was.round as usize - 1] = collapse.piece;
    }
    pieces
}

fn names(pieces: &[Piece]) -> String {
    pieces.iter().map(Piece::name).collect()
}

#[test]
fn the_seed_is_the_key_and_the_stream_the_nonce() {
    let mut random = Random::at_block(Seed(0x0123_4567_89ab_cdef), (1 << 32) + 3, 5);
    assert_eq!(
        [random.bits(), random.bits()],
        [0x9fb7_d89b_2b25_d98d, 0xa11d_9df8_6a82_8e34]
    );
}

#[test]
fn seed_7_gives_the_same_draws_in_every_version_whatever_is_played() {
    for keys in ["", "c<<", "a>"] {
        assert_eq!(
            names(&pieces(&played(standard(Version::Classical), 7, keys))),
            "ILIOSTSSLOJTTL"
        );
        for version in [Version::MinimalAge, Version::FixedAge, Version::Entangled] {
            let mut table = played(standard(version), 7, keys);
            let dealt: Vec<_> = deals(&table).iter().map(Deal::to_string).collect();
            assert_eq!(
                dealt.join(" "),
                "I L+T I O S+T T+L S+Z S+L L O J+L T+S T+S L+S"
            );
            assert_eq!(
                names(&pieces(table.place("").place(""))[..14]),
                "ITIOSLSLLOLSSL"
            );
        }
    }
}

#[test]
fn thesis_colours_are_drawn_and_the_preview_is_what_comes() {
    let view = Table::of(
        &Setup::new(changed(thesis(Version::MinimalAge), |rules| {
            rules.preview = 5
        })),
        Seed(7),
    )
    .game
    .view();
    let preview: Vec<_> = view
        .preview
        .iter()
        .map(|dealt| format!("{} {}", dealt.deal, dealt.colour.0))
        .collect();
    assert_eq!(preview, ["L+T 6", "I 6", "O 0", "S+T 3", "T+L 2"]);
}

#[test]
fn the_preview_moves_on_when_the_next_piece_spawns() {
    let mut table = Table::new(standard(Version::MinimalAge), &[], "S+Z L+J O");
    let preview = |table: &Table| {
        table
            .game
            .view()
            .preview
            .iter()
            .map(|next| next.deal.to_string())
            .collect::<String>()
    };
    assert_eq!(
        [
            preview(&table),
            preview(table.tap("!")),
            preview(table.wait(12))
        ],
        ["L+J", "L+J", "O"]
    );
}

#[test]
fn a_bag_deals_each_piece_once_in_seven() {
    let mut dealt = pieces(&played(
        changed(standard(Version::Classical), |rules| rules.bag = true),
        7,
        "",
    ));
    assert_eq!(names(&dealt[..7]), "TJZSIOL");
    dealt[7..].sort_by_key(|piece| piece.number());
    assert_eq!(dealt[7..], Piece::ALL);
}

#[test]
fn nothing_shown_tells_a_collapse_before_it_happens() {
    for rules in [standard(Version::FixedAge), thesis(Version::FixedAge)] {
        let [mut s, mut z] =
            ["O S+Z>S O O", "O S+Z>Z O O"].map(|script| Table::new(rules, &[], script));
        while s.rounds.len() < 4 {
            assert_eq!(s.game.view(), z.game.view());
            s.wait(7);
            z.wait(7);
        }
        assert_ne!(s.stack(), z.stack());
    }
}

#[test]
fn the_odds_are_those_of_the_rules() {
    const ROUNDS: u32 = 14 * 1000;
    let mut counts = BTreeMap::<String, u32>::new();
    for table in (0..1000).map(|seed| played(standard(Version::Entangled), seed, "")) {
        for (deal, piece) in deals(&table).into_iter().zip(pieces(&table)) {
            let mut pair = deal.pieces().to_vec();
            pair.sort_by_key(|piece| piece.number());
            let kind = if deal.is_superposition() {
                format!("pair {}", names(&pair))
            } else {
                "classical".to_owned()
            };
            let second = (piece != deal.piece(Pick::First)).then(|| "second".to_owned());
            for name in [kind, format!("piece {}", piece.name())]
                .into_iter()
                .chain(second)
            {
                *counts.entry(name).or_default() += 1;
            }
        }
    }
    assert_eq!(counts.len(), 1 + 10 + 7 + 1);
    for (name, count) in counts {
        let odds = match &name[..4] {
            "clas" => 3.0 / 7.0,
            "pair" => 2.0 / 35.0,
            "piec" => 1.0 / 7.0,
            _ => 4.0 / 7.0 / 2.0,
        };
        let mean: f64 = f64::from(ROUNDS) * odds;
        assert!(
            (f64::from(count) - mean).abs() < 4.0 * (mean * (1.0 - odds)).sqrt(),
            "{name}: {count}, not {mean}"
        );
    }
}
