//! Some rounds of a replay, saved for a slide.

use egui::Key;
use play::theme::{DARK, FIELD};
use qtetris::window::Launch;
use store::Source;

use crate::user::User;

const FIXTURE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../recorder/tests/recorder/simulated.qtr"
);

#[test]
fn a_round_is_saved_as_a_gif_that_lasts_as_long() {
    let home = tempfile::tempdir().unwrap();
    let launch = Launch::Replay {
        source: FIXTURE.into(),
        game: None,
    };
    let mut user = User::with_any_script(home.path(), launch);
    user.press("Save an animation…");
    user.fill(
        "Animation file",
        home.path().join("slide.mp4").to_str().unwrap(),
    );
    user.press("Save");
    user.see("must end in .gif");
    user.fill(
        "Animation file",
        home.path().join("slide").to_str().unwrap(),
    );
    user.tab_to("To round");
    for _ in 0..2 {
        user.key(Key::ArrowLeft);
    }
    user.press("Save");
    user.see("Saved as");

    let file = std::fs::File::open(home.path().join("slide.gif")).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> = options
        .read_info(file)
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect();
    let source = Source::open(FIXTURE.as_ref()).unwrap();
    let replay = source.replay(source.games().unwrap()[0]).unwrap();
    // Twenty frames a second, through the round and the 72 ticks in which its end plays out.
    let ticks = replay.recording.log.rounds[0].tick.0 + 72;
    let hundredths: u32 = frames.iter().map(|frame| u32::from(frame.delay)).sum();
    // The last frame stays a second and a half longer.
    assert_eq!(hundredths, (ticks / 3 + 1) * 5 + 150);
    let (pixels, _) = frames[0].buffer.as_chunks::<4>();
    assert_eq!(
        (pixels.len(), pixels[0]),
        (800 * 660, DARK.background.to_array())
    );
    // The field is a third of the picture, and empty.
    let well = pixels
        .iter()
        .filter(|&&pixel| pixel == FIELD.well.to_array());
    assert!(well.count() > pixels.len() / 5);
    assert!(frames[1..].iter().any(|frame| frame.width > 1));
}
