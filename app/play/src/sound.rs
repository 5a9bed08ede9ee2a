//! The game's sounds, worked out sample by sample. Nothing here knows of a device.

use std::f32::consts::TAU;

pub const DEFAULT_VOLUME: u8 = 60;
pub const MAX_VOLUME: u8 = 100;
/// A note rises for this many seconds, or it would begin with a click.
const ATTACK: f32 = 0.003;
/// C major from C5, in hertz. A clear plays a step for each row, and one more.
const ARPEGGIO: [f32; 5] = [523.25, 659.26, 783.99, 1046.5, 1318.5];

/// Something that is heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Move,
    Turn,
    Lock,
    Collapse,
    /// Of this many rows.
    Clear(u32),
    /// The game ended as it was meant to.
    Finish,
    Loss,
}

/// A tone that glides and dies away. Times are in seconds.
#[derive(Clone, Copy, Debug)]
struct Note {
    start: f32,
    length: f32,
    /// In hertz, at its start and its end.
    pitch: [f32; 2],
    loudness: f32,
}

impl Cue {
    /// Those of one round come at once, so the later ones begin with a rest.
    fn notes(self) -> Vec<Note> {
        let note = |start, length, pitch, loudness| Note {
            start,
            length,
            pitch,
            loudness,
        };
        let run = |start: f32, step: f32, pitches: &[f32]| {
            let starts = (0_u8..).map(|place| start + step * f32::from(place));
            starts
                .zip(pitches)
                .map(|(start, &pitch)| note(start, 3.0 * step, [pitch; 2], 0.28))
                .collect()
        };
        match self {
            Self::Move => vec![note(0.0, 0.03, [620.0, 560.0], 0.16)],
            Self::Turn => vec![note(0.0, 0.05, [700.0, 940.0], 0.16)],
            Self::Lock => vec![note(0.0, 0.09, [220.0, 110.0], 0.5)],
            // Two tones that become one.
            Self::Collapse => vec![
                note(0.03, 0.22, [660.0, 880.0], 0.2),
                note(0.03, 0.22, [1175.0, 880.0], 0.2),
            ],
            Self::Clear(rows) => run(0.14, 0.06, &ARPEGGIO[..=rows.min(4) as usize]),
            Self::Finish => run(0.5, 0.12, &ARPEGGIO[..4]),
            Self::Loss => run(0.3, 0.16, &[392.0, 311.13, 261.63]),
        }
    }
}

impl Note {
    /// `time` counts from the cue.
    fn at(&self, time: f32) -> f32 {
        let age = time - self.start;
        if !(0.0..self.length).contains(&age) {
            return 0.0;
        }
        let share = age / self.length;
        let [from, to] = self.pitch;
        let phase = TAU * age * (from + (to - from) * share / 2.0);
        // A little of the octave lets a small speaker carry the low notes.
        let wave = 0.8 * phase.sin() + 0.2 * (2.0 * phase).sin();
        self.loudness * (age / ATTACK).min(1.0) * (1.0 - share).powi(2) * wave
    }
}

/// The sum of all that is sounding.
pub struct Mixer {
    samples_a_second: f32,
    /// Each note, and how many samples ago its cue came.
    sounding: Vec<(Note, u32)>,
}

impl Mixer {
    pub fn new(samples_a_second: u32) -> Self {
        Self {
            samples_a_second: samples_a_second as f32,
            sounding: Vec::new(),
        }
    }

    pub fn start(&mut self, cue: Cue, volume: u8) {
        // Squared, so that equal steps of the slider sound about equal.
        let gain = (f32::from(volume.min(MAX_VOLUME)) / f32::from(MAX_VOLUME)).powi(2);
        for mut note in cue.notes() {
            note.loudness *= gain;
            self.sounding.push((note, 0));
        }
    }

    pub fn is_silent(&self) -> bool {
        self.sounding.is_empty()
    }

    /// Between -1 and 1, however much is sounding.
    pub fn next_sample(&mut self) -> f32 {
        let mut sum = 0.0;
        self.sounding.retain_mut(|(note, samples)| {
            let time = *samples as f32 / self.samples_a_second;
            *samples += 1;
            sum += note.at(time);
            time < note.start + note.length
        });
        sum.tanh()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: u32 = 8000;

    fn two_seconds(cue: Cue, volume: u8) -> Vec<f32> {
        let mut mixer = Mixer::new(RATE);
        mixer.start(cue, volume);
        let samples = (0..2 * RATE).map(|_| mixer.next_sample()).collect();
        assert!(mixer.sounding.is_empty(), "{cue:?} goes on");
        samples
    }

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, it| it.abs().max(peak))
    }

    #[test]
    fn every_cue_has_a_sound_of_its_own_that_follows_the_volume() {
        let clears = [1, 4].map(Cue::Clear);
        let others = [
            Cue::Move,
            Cue::Turn,
            Cue::Lock,
            Cue::Collapse,
            Cue::Finish,
            Cue::Loss,
        ];
        let mut heard = Vec::new();
        for cue in others.into_iter().chain(clears) {
            let [silent, half, full] = [0, 50, 100].map(|volume| two_seconds(cue, volume));
            assert_eq!(peak(&silent), 0.0);
            assert!(
                peak(&full) > 0.1 && peak(&half) < peak(&full) / 3.0,
                "{cue:?}"
            );
            assert!(!heard.contains(&full), "{cue:?}");
            heard.push(full);
        }
    }

    #[test]
    fn a_cascade_of_many_rows_sounds_as_four() {
        assert_eq!(
            two_seconds(Cue::Clear(64), 60),
            two_seconds(Cue::Clear(4), 60)
        );
    }
}
