//! The parts of a protocol that make an experiment, and editing them.

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageFormat, Rgb, RgbImage};
use study::Protocol;
use study::protocol::{BUILT_IN_LANGUAGES, Block, Draft, Picture, Style, Template};

const EXPERIMENT: &str = include_str!("../../../store/tests/store/experiment.toml");

fn draft() -> Draft {
    Draft::new(Arc::new(Protocol::parse(EXPERIMENT).unwrap()))
}

/// A text, what takes its place, the setting that is then wrong, and words of the message.
const MISTAKES: &[(&str, &str, &str, &str)] = &[
    (
        "arms = [\"hint\"]\nsec",
        "arms = [\"hunt\"]\nsec",
        "questionnaire.3.arms",
        "Did you mean `hint`?",
    ),
    (
        "visit = 2\nrep",
        "visit = 3\nrep",
        "questionnaire.6.visit",
        "from 1 to 2",
    ),
    (
        "latest_day = 9",
        "latest_day = 4",
        "visit.0.latest_day",
        "from 5 to 1000",
    ),
    (
        "latest_day = 9",
        "latest_day = \"soon\"",
        "visit.0.latest_day",
        "a whole number",
    ),
    (", latest_day = 9", "", "visit.0.latest_day", "is missing"),
    (
        "stratify_by = \"physics\"",
        "stratify_by = \"awake\"",
        "stratify_by",
        "before the arms part",
    ),
    (
        "\"Age\"\nwhen = \"start\"",
        "\"Age\"\nwhen = \"end\"",
        "questionnaire.1.when",
        "comes too late",
    ),
    (
        "min = 18, other",
        "other",
        "questionnaire.1.question.0.expect.min",
        "which numbers pass",
    ),
    (
        "[\"q1\", \"q2\"]",
        "[\"q1\", \"awake\"]",
        "scale.0.items",
        "different pages",
    ),
    (
        "[\"q1\", \"q2\"]",
        "[\"q1\", \"physics\"]",
        "scale.0.items",
        "no ordered or marked question",
    ),
    (
        "id = \"mood\"",
        "id = \"age\"",
        "scale.1.id",
        "`age` is taken",
    ),
    (
        "id = \"effort\"",
        "id = \"score\"",
        "questionnaire.4.question.0.id",
        "is taken",
    ),
    (
        "id = \"awake\"",
        "id = \"arm\"",
        "questionnaire.5.question.1.id",
        "`arm` is taken",
    ),
    (
        "suffix = \"after\"",
        "",
        "questionnaire.6.suffix",
        "share their columns",
    ),
    (
        "- Really",
        "![](cat)",
        "questionnaire.3.reading",
        "no picture `cat`",
    ),
    (
        "to = \"Een beetje\"",
        "to = \"None\"",
        "translation.0",
        "in Nederlands, `None` is offered twice",
    ),
    (
        "language = \"nl\"",
        "language = \"Dutch\"",
        "translation.0.language",
        "no language's code",
    ),
];

#[test]
fn each_mistake_names_its_setting() {
    for &(from, to, path, words) in MISTAKES {
        assert!(EXPERIMENT.contains(from), "{from}");
        let mistake = Protocol::parse(&EXPERIMENT.replacen(from, to, 1)).unwrap_err();
        assert_eq!(mistake.path, path, "{mistake}");
        assert!(mistake.to_string().contains(words), "{mistake}");
    }
}

#[test]
fn markdown_becomes_blocks_and_markup_stays_text() {
    let text = "# A\\n\\nb *c* <b>d</b> [e](http://f)\\n\\n3. g\\n4. h\\n   - i";
    let protocol =
        Protocol::parse(&EXPERIMENT.replace("## Look\\n\\nIt is **green**.\\n\\n- Really", text))
            .unwrap();
    let told = |block: &Block| {
        let Block::Text(style, spans) = block else {
            panic!("{block:?}")
        };
        let spans = spans.iter().map(|it| {
            if it.italic {
                format!("/{}/", it.text)
            } else {
                it.text.clone()
            }
        });
        (*style, spans.collect::<String>())
    };
    let entry = |depth, number| Style::Entry { depth, number };
    let expected = [
        (Style::Heading, "A"),
        (Style::Paragraph, "b /c/ <b>d</b> e"),
        (entry(1, Some(3)), "g"),
        (entry(1, Some(4)), "h"),
        (entry(2, None), "i"),
    ];
    let blocks: Vec<_> = protocol.questionnaires[3]
        .reading
        .iter()
        .map(told)
        .collect();
    assert_eq!(
        blocks,
        expected.map(|(style, text)| (style, text.to_owned()))
    );
}

#[test]
fn a_large_picture_is_made_to_fit_and_goes_when_no_page_shows_it() {
    let mut random = games::Random::new(games::Seed(1), 0);
    let noise = RgbImage::from_fn(1800, 120, |_, _| Rgb([(); 3].map(|()| random.bits() as u8)));
    let mut file = Vec::new();
    noise
        .write_to(&mut Cursor::new(&mut file), ImageFormat::Png)
        .unwrap();
    assert!(file.len() > Picture::MAX_BYTES);
    assert!(
        Picture::fitted(&file[..file.len() / 2]).is_err() && Picture::fitted(b"<svg/>").is_err()
    );

    let mut draft = draft();
    let path = "questionnaire.3.reading";
    draft.add_picture(path, &Picture::fitted(&file).unwrap(), "Snow [on TV]");
    let Some(Block::Picture(picture, words)) =
        draft.protocol().unwrap().questionnaires[3].reading.last()
    else {
        panic!("no picture");
    };
    assert_eq!(
        (picture.width, picture.media_type, words.as_str()),
        (1600, "image/jpeg", "Snow [on TV]")
    );
    draft.set(path, Some("![](picture_1)".into()));
    assert!(
        draft
            .protocol()
            .unwrap_err()
            .problem
            .contains("no description")
    );
    draft.set(path, Some("No picture".into()));
    draft.drop_unused_pictures();
    assert!(draft.text().len() < 2 * EXPERIMENT.len());
}

#[test]
fn the_templates_two_texts_are_equally_long_and_its_quiz_has_a_gain() {
    let protocol = Template::Experiment.protocol();
    let size = |arm: &str| {
        let page = protocol
            .questionnaires
            .iter()
            .find(|it| it.audience.arms == [arm])
            .unwrap();
        let words = |block: &Block| match block {
            Block::Text(_, spans) => spans
                .iter()
                .map(|it| it.text.as_str())
                .collect::<String>()
                .split_whitespace()
                .count(),
            Block::Picture(..) => 0,
        };
        (
            page.reading.iter().map(words).sum::<usize>(),
            page.reading.len(),
            page.seconds,
        )
    };
    let [primer, control] = ["primer", "control"].map(size);
    assert!(
        primer.0.abs_diff(control.0) <= 3 && (primer.1, primer.2) == (control.1, control.2),
        "{primer:?} {control:?}"
    );
    assert_eq!(
        protocol.item("quiz_gain").unwrap().question.domain.range(),
        Some((-6.0, 6.0))
    );
    assert_eq!(protocol.warnings(), [""; 0]);
}

#[test]
fn a_text_that_is_edited_lacks_its_translation_again() {
    let mut draft = draft();
    let lacks = |draft: &Draft, original: &str| {
        let texts = &draft.protocol().unwrap().translations[0].texts;
        texts
            .iter()
            .find(|it| it.original == original)
            .unwrap()
            .is_lacking()
    };
    assert_eq!(
        ["Welcome", "May we?", "I prefer not to say"].map(|it| lacks(&draft, it)),
        [false, true, false]
    );
    draft.translate("translation.0", "May we?", "Mogen we?");
    draft.set("consent.title", Some("Hello".into()));
    draft.set("words.question_decline", Some("Pass".into()));
    assert_eq!(
        ["Hello", "May we?", "Pass"].map(|it| lacks(&draft, it)),
        [true, false, true]
    );
}

#[test]
fn ids_are_carried_to_scales_arms_and_repeats() {
    let mut draft = draft();
    draft.set("primary_outcomes", Some(vec!["quiz_gain"].into()));
    for (path, id) in [
        ("arm.0", "tip"),
        ("questionnaire.2", "test"),
        ("questionnaire.5.question.0", "am"),
        ("scale.0", "lore"),
    ] {
        assert!(draft.rename(path, id));
    }
    let protocol = draft.protocol().unwrap();
    assert_eq!(
        protocol.item("mood").unwrap().sources(),
        ["am_calm", "am_tense", "am_glad"]
    );
    assert_eq!(
        (
            &protocol.primary_outcomes[0][..],
            &protocol.conditions[2].audience.arms[0][..]
        ),
        ("lore_gain", "tip")
    );
    draft.remove_arms();
    draft.remove_last_visit();
    let protocol = draft.protocol().unwrap();
    assert!(protocol.arms.is_empty() && protocol.visits() == 1 && protocol.conditions.len() == 3);
}

#[test]
fn a_copy_of_a_page_has_ids_of_its_own_and_each_step_is_undone_and_redone() {
    let mut draft = Draft::new(Arc::new(Template::Standard.protocol()));
    let mut texts = vec![draft.text().to_owned()];
    for path in [
        "questionnaire.6",
        "condition.0",
        "questionnaire.0.question.1",
    ] {
        draft.duplicate(path);
        draft.end_step();
        texts.push(draft.text().to_owned());
    }
    let protocol = draft.protocol().unwrap();
    assert_eq!(
        protocol
            .item("strategy_details_2")
            .unwrap()
            .depends_on
            .as_deref(),
        Some("changed_strategy_2")
    );
    assert_eq!(protocol.conditions[1].name, "Classical (copy)");
    assert_eq!(protocol.items[2].id, "tetris_familiarity_2");
    for text in texts[..3].iter().rev() {
        draft.undo();
        assert_eq!(draft.text(), text);
    }
    for text in &texts[1..] {
        draft.redo();
        assert_eq!(draft.text(), text);
    }
}

#[test]
fn a_saved_scale_scores_alike_in_another_study() {
    let mut source = draft();
    source.translate("translation.0", "Calm", "Kalm");
    let file = source.save_scale("scale.1").unwrap();
    assert!(
        !file.contains("Rarely") && !file.contains("Welkom"),
        "{file}"
    );
    let mut other = Draft::new(Arc::new(Template::Thesis.protocol()));
    other.add("translation", "language = 'nl'");
    other.load_scale(&file.replace('\n', "\r\n")).unwrap();
    let protocol = other.protocol().unwrap();
    assert_eq!(
        protocol.item("mood").unwrap().part,
        source.protocol().unwrap().item("mood").unwrap().part
    );
    assert_eq!(
        protocol.translations[0]
            .protocol
            .item("feel_calm")
            .unwrap()
            .row
            .as_ref()
            .unwrap()
            .text,
        "Kalm"
    );
    let before = other.text().to_owned();
    assert!(
        other
            .load_scale(&file)
            .unwrap_err()
            .to_string()
            .contains("is taken")
    );
    assert!(
        other
            .load_scale(EXPERIMENT)
            .unwrap_err()
            .to_string()
            .contains("no scale's file")
    );
    assert_eq!(other.text(), before);
}

#[test]
fn a_built_in_language_leaves_nothing_of_a_template_to_translate() {
    for template in Template::ALL {
        for (tag, _) in &BUILT_IN_LANGUAGES[1..] {
            let mut draft = Draft::new(Arc::new(template.protocol()));
            draft.add_language(tag, None);
            assert_eq!(
                draft.protocol().unwrap().warnings(),
                [""; 0],
                "{}",
                template.id()
            );
        }
    }
}

#[test]
fn the_standard_briefing_of_a_game_of_turns_lacks_no_translation() {
    let summary = &study::protocol::english()["tic_tac_toe_summary"];
    let marks = format!(
        "condition = [\n{{ id = \"marks\", name = \"Marks\", game = \"tic_tac_toe\", briefing = \"{summary}\" }},"
    );
    let text = EXPERIMENT.replacen("condition = [", &marks, 1);
    let protocol = Protocol::parse(&text).unwrap();
    let dutch = &protocol.translations[0];
    let listed = dutch.texts.iter().find(|it| it.original == *summary);
    assert!(!listed.unwrap().is_lacking());
    assert_eq!(
        dutch.protocol.conditions[0].briefing,
        study::protocol::built_in("nl").unwrap()["tic_tac_toe_summary"]
    );
}

#[test]
fn the_end_of_a_visit_names_a_contact_only_if_there_is_one() {
    let mut draft = draft();
    let mut with = |contact: &str| {
        draft.set("contact", Some(contact.into()));
        draft.protocol().unwrap().until_next_visit("1", "2")
    };
    assert_eq!(
        with(""),
        "Please come back between 1 and 2, and bring your code."
    );
    assert!(with("the desk").ends_with("give it to {contact}."));
}

#[test]
fn a_scale_follows_the_rows_of_its_grid() {
    let mut draft = draft();
    let questions = draft.questions();
    let grid = questions
        .iter()
        .find(|path| draft.str(&format!("{path}.id")) == "feel")
        .unwrap();
    let listed = |draft: &Draft, key: &str| -> Vec<String> {
        let names = draft.list(&format!("scale.1.{key}")).iter();
        names.map(|it| it.as_str().unwrap().to_owned()).collect()
    };
    assert!(!draft.rename_row_mentions(grid, "tense", "calm"));
    assert!(draft.rename_row_mentions(grid, "tense", "edgy"));
    draft.forget_row(grid, "glad");
    assert_eq!(listed(&draft, "items"), ["feel_calm", "feel_edgy"]);
    assert_eq!(listed(&draft, "reversed"), ["feel_edgy"]);
}
