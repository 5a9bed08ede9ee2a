//! A recording as a file.

use games::{Game, Tick, with_game};

use super::bytes::ByteWriter;
use super::pieces::{END, HEADER, PLAY, Packer};
use super::{
    Label, MAX_BYTES, MAX_NAME_CHARS, MAX_NOTE_CHARS, MAX_NOTES, MAX_ROUNDS, Unwritable, header,
    stretch,
};
use crate::verify::feed;
use crate::{AnyRecording, Frames, Log, Mismatch, Progress, Recorder, Recording, verify};

/// The bytes of a `.qtr` file. A recording that does not verify is refused, as new checksums would
/// hide that.
pub fn write<G: Game>(recording: &Recording<G>, label: &Label) -> Result<Vec<u8>, Unwritable> {
    check_limits(&recording.log, label)?;
    verify(recording)?;
    let mut file = Packer::new();
    file.push(HEADER, &header::write(recording, label)?);
    play(&mut file, recording)?;
    file.push(END, &end(&recording.log.progress, label));
    within(file.bytes.len(), MAX_BYTES, "bytes").map(|()| file.bytes)
}

/// [`write`] for a game of any kind.
pub fn write_any(recording: &AnyRecording, label: &Label) -> Result<Vec<u8>, Unwritable> {
    with_game!(recording.settings.kind(), G => write(&recording.own::<G>(), label))
}

fn within(count: usize, limit: usize, what: &'static str) -> Result<(), Unwritable> {
    if count > limit {
        Err(Unwritable::Limit { limit, what })
    } else {
        Ok(())
    }
}

fn check_limits(log: &Log, label: &Label) -> Result<(), Unwritable> {
    within(log.rounds.len(), MAX_ROUNDS, "rounds")?;
    within(log.interruptions.len(), Log::MAX_INPUTS, "interruptions")?;
    within(label.notes.len(), MAX_NOTES, "notes")?;
    let longest_note = label
        .notes
        .iter()
        .map(|(_, text)| text.chars().count())
        .max();
    within(
        longest_note.unwrap_or(0),
        MAX_NOTE_CHARS,
        "characters in a note",
    )?;
    let name = label
        .identity
        .as_ref()
        .map_or(0, |identity| identity.player.chars().count());
    within(name, MAX_NAME_CHARS, "characters in a name")?;
    within(
        label
            .title
            .as_ref()
            .map_or(0, |title| title.chars().count()),
        MAX_NAME_CHARS,
        "characters in a title",
    )
}

/// Plays the game, since only that tells which rounds follow from which piece's inputs.
fn play<G: Game>(
    file: &mut Packer,
    Recording {
        settings,
        seed,
        log,
    }: &Recording<G>,
) -> Result<(), Mismatch> {
    let mut recorder = Recorder::<G>::new(settings.clone(), *seed);
    let mut inputs = &log.inputs[..];
    let mut interruptions = &log.interruptions[..];
    loop {
        let before = recorder.recording().log.progress;
        let now;
        (now, inputs) = inputs.split_at(inputs.len().min(stretch::INPUTS));
        let last = now.last().filter(|_| !inputs.is_empty());
        let progress = last.map_or(log.progress, |last| Progress {
            tick: last.tick,
            ms: last.ms,
            ..before
        });
        feed(&mut recorder, now, &progress)?;
        let due = interruptions
            .iter()
            .take_while(|pause| last.is_none() || pause.tick <= progress.tick)
            .count();
        let pauses;
        (pauses, interruptions) = interruptions.split_at(due);
        file.push(
            PLAY,
            &stretch::write(
                &Log {
                    interruptions: pauses.to_vec(),
                    progress,
                    ..recorder.take_unsaved()
                },
                &before,
            ),
        );
        if inputs.is_empty() {
            return Ok(());
        }
    }
}

fn end(progress: &Progress, label: &Label) -> ByteWriter {
    let mut out = ByteWriter::default();
    let Frames {
        count,
        slow,
        longest_ms,
    } = progress.frames;
    out.bytes(&progress.checksum.0.to_le_bytes());
    [
        progress.end.map_or(0, |end| end as u32),
        count,
        slow,
        longest_ms,
    ]
    .into_iter()
    .for_each(|it| out.number(it));
    out.count(label.notes.len());
    for (tick, text) in &label.notes {
        out.number(tick.0.min(Tick::MAX.0));
        out.text(text);
    }
    out
}
