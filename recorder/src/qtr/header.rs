//! The first piece: which game, under which rules, and what is said about it.

use games::{Game, GameKind, Seed, UnknownRules};

use super::bytes::{ByteReader, ByteWriter};
use super::{
    Identity, Label, MAX_NAME_CHARS, Parent, Unreadable, Unwritable, impossible, settings,
};
use crate::Recording;

const SIMULATED: u8 = 1;
const HAS_PARENT: u8 = 2;
const HAS_IDENTITY: u8 = 4;
const HAS_SIMULATED_START: u8 = 8;
const HAS_TITLE: u8 = 16;

pub(super) fn write<G: Game>(
    recording: &Recording<G>,
    label: &Label,
) -> Result<ByteWriter, Unwritable> {
    let mut out = ByteWriter::default();
    out.text(G::KIND.id());
    out.number(G::rules_version(&recording.settings));
    out.number(recording.seed.0);
    settings::write::<G>(&mut out, &recording.settings).map_err(|error| Unwritable::Settings {
        reason: error.to_string(),
    })?;
    out.bytes(&label.game);
    let simulated_until = label.parent.and_then(|parent| parent.simulated_until);
    let flags = [
        (SIMULATED, label.simulated),
        (HAS_PARENT, label.parent.is_some()),
        (HAS_IDENTITY, label.identity.is_some()),
        (HAS_SIMULATED_START, simulated_until.is_some()),
        (HAS_TITLE, label.title.is_some()),
    ];
    out.number(
        flags
            .into_iter()
            .filter_map(|(flag, is_set)| is_set.then_some(flag))
            .sum::<u8>(),
    );
    if let Some(Parent { game, tick, .. }) = &label.parent {
        out.bytes(game);
        out.number(tick.0);
    }
    if let Some(tick) = simulated_until {
        out.number(tick.0);
    }
    if let Some(Identity { player, started }) = &label.identity {
        out.text(player);
        out.number(*started);
    }
    if let Some(title) = &label.title {
        out.text(title);
    }
    Ok(out)
}

pub(super) fn kind(input: &mut ByteReader<'_>) -> Result<GameKind, Unreadable> {
    let kind = input.text(MAX_NAME_CHARS)?;
    let version = input.number()?;
    Ok(GameKind::with_rules(&kind, version)?)
}

pub(super) fn read<G: Game>(
    mut input: ByteReader<'_>,
) -> Result<(G::Settings, Seed, Label), Unreadable> {
    let kind = input.text(MAX_NAME_CHARS)?;
    let version = input.number()?;
    if kind != G::KIND.id() {
        return Err(Unreadable::OtherGame {
            found: kind,
            wanted: G::KIND,
        });
    }
    // This comes first, since a later version may have settings that are unknown here.
    UnknownRules::check(&kind, version, G::RULES_VERSION)?;
    let seed = Seed(input.number()?);
    let settings = settings::read::<G>(&mut input)?;
    if G::rules_version(&settings) != version {
        return Err(impossible("it names two versions of the rules").into());
    }
    let game = input.array()?;
    let flags: u8 = input.number()?;
    let has = |flag| flags & flag != 0;
    if flags >= 2 * HAS_TITLE || has(HAS_SIMULATED_START) && !has(HAS_PARENT) {
        return Err(impossible("a flag is unknown").into());
    }
    let mut label = Label {
        game,
        simulated: has(SIMULATED),
        ..Label::default()
    };
    if has(HAS_PARENT) {
        let game = input.array()?;
        let tick = input.tick()?;
        let simulated_until = has(HAS_SIMULATED_START).then(|| input.tick()).transpose()?;
        label.parent = Some(Parent {
            game,
            tick,
            simulated_until,
        });
    }
    if has(HAS_IDENTITY) {
        label.identity = Some(Identity {
            player: input.text(MAX_NAME_CHARS)?,
            started: input.number()?,
        });
    }
    label.title = has(HAS_TITLE)
        .then(|| input.text(MAX_NAME_CHARS))
        .transpose()?;
    input.finish()?;
    Ok((settings, seed, label))
}
