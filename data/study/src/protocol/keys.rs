//! Every table of a protocol file, with its keys, their types and their defaults, in the order of the editor's forms.
//!
//! A key's doc comment is its row in `docs/protocol.md`.

use std::collections::BTreeMap;

use games::GameKind;
use games::tetris::{Handling, Version};
use games::turns::Seat;

use super::schema::{choices, table};

table! {
    /// The top of the file.
    #[derive(Clone)]
    pub(super) struct ProtocolFile, keys StudyKey {
        /// Always `1`.
        #[allow(dead_code, reason = "it is checked before the rest is read")]
        Format => format: u32 = required,
        /// The study's name.
        Title => title: String = required,
        /// The name that participants see.
        ParticipantTitle => participant_title: String = optional("the study's title"),
        /// Fills `{contact}` in the texts.
        Contact => contact: String = default(String::new()),
        /// A goal, 1 to 100,000. It stops nobody.
        TargetParticipants => target_participants: usize = required,
        /// The order of the conditions.
        Order => order: Order = default(Order::Balanced),
        /// The preset for keys, timing and looks.
        Handling => handling: Handling = default(Handling::default()),
        /// Marks both pieces of a superposition, where `show_pieces` is on. In Tug-of-War, shows
        /// the amplitudes.
        ShowFutures => show_futures: bool = default(false),
        /// Tetris makes sound.
        Sound => sound: bool = default(false),
        /// A new seed for each game, or one from `seed_pool`.
        Seeds => seeds: SeedPolicy = default(SeedPolicy::Fresh),
        /// Up to 1000 different seeds, at least one for each counted game of a session.
        SeedPool => seed_pool: Vec<u64> = optional("none"),
        /// 1 to 20 of `score`, `rounds`, `rows`, the outcomes of other games, ordered or
        /// numeric questions about each condition, and the scores and gains of scales.
        PrimaryOutcomes => primary_outcomes: Vec<String> = optional("the first outcome"),
        /// The choice, rating or score that groups people in the report.
        GroupBy => group_by: String = optional("none"),
        /// The smallest Kendall's tau-b with `group_by` that would matter, 0.01 to 0.99.
        SmallestEffect => smallest_effect: f64 = default(0.3),
        /// The first page.
        Consent => consent: Consent = optional("none"),
        /// Rests between conditions.
        Breaks => breaks: BreaksFile = optional("none"),
        /// The last page.
        Debrief => debrief: Page = required,
        /// The debrief lets participants watch their games.
        OfferReplays => offer_replays: bool = default(true),
        /// 1 to 12 conditions, warm-ups included.
        Condition => condition: Vec<ConditionFile> = optional("none"),
        /// Up to 50 pages.
        Questionnaire => questionnaire: Vec<QuestionnaireFile> = optional("none"),
        /// Up to 50 scales.
        Scale => scale: Vec<ScaleFile> = optional("none"),
        /// 2 to 6 arms.
        Arm => arm: Vec<Arm> = optional("none"),
        /// A choice or rating that is asked before people get their arm. The arms are balanced
        /// within each answer.
        StratifyBy => stratify_by: String = optional("none"),
        /// Up to 9 visits after the first.
        Visit => visit: Vec<Visit> = optional("none"),
        /// The planned exclusions.
        Exclude => exclude: Exclusions = optional("after one failed attention check"),
        /// The protocol's language, such as `nl` or `pt-BR`.
        Language => language: String = optional("English"),
        /// Replacements for buttons and messages.
        Words => words: BTreeMap<String, String> = optional("those of the language"),
        /// Up to 11 translations.
        Translation => translation: Vec<TranslationFile> = optional("none"),
        /// Up to 30 pictures.
        Picture => picture: Vec<PictureFile> = optional("none"),
    }
}

choices! {
    /// In what order a participant meets the conditions.
    pub enum Order {
        /// A row of a balanced Latin square.
        Balanced = "balanced",
        /// As written, for everyone.
        Fixed = "fixed",
    }
}

choices! {
    pub enum SeedPolicy {
        Fresh = "fresh",
        Pool = "pool",
    }
}

table! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Consent, keys ConsentKey {
        /// Stored with each agreement.
        Version => version: String = required,
        /// Its heading.
        Title => title: String = required,
        /// Its text.
        Text => text: String = required,
    }
}

table! {
    #[derive(Clone)]
    pub(super) struct BreaksFile, keys BreaksKey {
        /// A break follows this many conditions, 1 to 12.
        Every => every: usize = required,
        /// The least wait, up to 3600.
        Seconds => seconds: u32 = default(0),
        /// Its heading.
        Title => title: String = required,
        /// Its text.
        Text => text: String = required,
    }
}

table! {
    /// A screen of text.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Page, keys PageKey {
        /// Its heading.
        Title => title: String = required,
        /// Its text.
        Text => text: String = required,
    }
}

table! {
    #[derive(Clone)]
    pub(super) struct ConditionFile, keys ConditionKey {
        /// What participants and reports call it.
        Name => name: String = required,
        /// Names its columns. Up to 40 of `a-z`, `0-9` and `_`, starting with a letter.
        Id => id: String = required,
        /// Only Tetris takes a `version` and `handling`.
        Game => game: String = default(GameKind::Tetris.id().to_owned()),
        /// Its version.
        Version => version: Version = optional("required for Tetris"),
        /// A puzzle's whole text, so that the study stands alone. It replaces `version`,
        /// `handling` and `rules`.
        Puzzle => puzzle: String = optional("none"),
        /// `{age}` is filled in. Each option in force adds its `rule_` word, unless that is
        /// empty.
        Briefing => briefing: String = optional("the version's own"),
        /// Counted games, 1 to 20.
        Games => games: u32 = default(1),
        /// Makes a puzzle or a turn-based game a warm-up.
        Primer => primer: bool = default(false),
        /// The arms that play it.
        Arms => arms: Vec<String> = optional("all"),
        /// The visit at which it is played.
        Visit => visit: u32 = default(1),
        /// One of a turn-based game's levels.
        Opponent => opponent: String = optional("the weakest"),
        /// The participant's: `first`, `second`, or a name such as `Black`.
        Seat => seat: String = default(Seat::First.id().to_owned()),
        /// When a game ends.
        Limit => limit: Limit = optional("24 hours, or 10,000 moves"),
        /// The limit of a practice game, which does not count.
        Practice => practice: Limit = optional("none"),
        /// Its own preset.
        Handling => handling: Handling = optional("the study's"),
        /// One seed for everyone, which confounds the deal with the version.
        Seed => seed: u64 = optional("none"),
        /// Changes to the game's rules.
        Rules => rules: toml::Table = optional("the preset"),
    }
}

table! {
    /// Quantum Tetris counts seconds and rounds, and a turn-based game moves.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(super) struct Limit, keys LimitKey {
        /// Of Tetris, 1 to 86,400.
        Seconds => seconds: u32 = optional("none"),
        /// Of Tetris, 1 to 1,000,000.
        Rounds => rounds: u32 = optional("none"),
        /// Of a turn-based game, both sides together, 1 to 10,000. The game is then undecided.
        Moves => moves: u32 = optional("none"),
    }
}

table! {
    #[derive(Clone)]
    pub(super) struct QuestionnaireFile, keys QuestionnaireKey {
        /// Its heading.
        Title => title: String = required,
        /// The name that `repeats` uses.
        Id => id: String = optional("none"),
        /// An introduction, in plain text.
        Text => text: String = default(String::new()),
        // `text` stays plain, since a stored protocol may have a `*` or a `#` in it.
        /// A text to read, in Markdown.
        Reading => reading: String = optional("none"),
        /// The least time on the page, up to 3600.
        Seconds => seconds: u32 = default(0),
        /// Its place in the session.
        When => when: When = required,
        /// The conditions whose briefings or games it follows.
        Conditions => conditions: Vec<String> = optional("all but the warm-ups"),
        /// The arms that get it.
        Arms => arms: Vec<String> = optional("all"),
        /// The visit whose start or end it is at.
        Visit => visit: u32 = default(1),
        /// An earlier page whose questions it asks again. It then needs a `suffix`.
        Repeats => repeats: String = optional("none"),
        /// Added to the ids of its questions and scores, as in `quiz_after`.
        Suffix => suffix: String = optional("none"),
        /// Shuffles its questions. A follow-up stays with its question.
        Shuffle => shuffle: bool = default(false),
        /// Up to 50 questions.
        Question => question: Vec<QuestionFile> = optional("none"),
    }
}

choices! {
    pub enum When {
        Start = "start",
        AfterBriefing = "after_briefing",
        AfterGame = "after_game",
        End = "end",
    }
}

impl When {
    pub fn follows_a_condition(self) -> bool {
        match self {
            Self::AfterBriefing | Self::AfterGame => true,
            Self::Start | Self::End => false,
        }
    }
}

table! {
    /// `kinds.rs` says which kinds have which keys, and holds the defaults that go by the kind.
    #[derive(Clone)]
    pub(super) struct QuestionFile, keys QuestionKey {
        /// The question.
        Text => text: String = required,
        /// As a condition's id.
        Id => id: String = required,
        /// A short name for figures and tables.
        Label => label: String = optional("from the id"),
        /// How it is put.
        Kind => kind: Kind = required,
        /// The page waits for an answer.
        Required => required: bool = optional("by the kind"),
        /// Offers "I prefer not to say".
        MayDecline => may_decline: bool = default(false),
        /// A row for each of these that the person plays.
        Conditions => conditions: Vec<String> = optional("this or `rows`"),
        /// 1 to 30 rows.
        Rows => rows: Vec<RowFile> = optional("this or `conditions`"),
        /// Shows a picture of each condition's version.
        Pictures => pictures: bool = default(false),
        /// 2 to 30 labels. A scale or grid has 2 to 11, and some may be empty.
        Options => options: Vec<String> = optional("required for a choice"),
        /// The whole number stored for each option. Participants never see it.
        Codes => codes: Vec<i32> = optional("1, 2, 3…"),
        /// The code of the option that asks for one's own words.
        Other => other: i32 = optional("none"),
        /// Shuffles the options or rows, with `other` last.
        Shuffle => shuffle: bool = default(false),
        /// A higher code means more of something.
        Ordered => ordered: bool = optional("by the kind"),
        /// Without `options`, the lowest answer: within ±10 for a scale or grid, ±1000 for a
        /// slider and ±10⁹ for a number.
        Min => min: f64 = optional("by the kind"),
        /// The label of the low end.
        Low => low: String = optional("none"),
        /// The highest. A scale or grid has 2 to 11 points, and a slider spans at most 1000.
        Max => max: f64 = optional("by the kind"),
        /// The label of the high end.
        High => high: String = optional("none"),
        /// Takes whole numbers only.
        Whole => whole: bool = default(false),
        /// A shared export keeps the answers.
        SafeToShare => safe_to_share: bool = optional("false, unless it is asked several times"),
        /// Makes it a check of understanding, in which the first answer stands.
        Check => check: Check = optional("none"),
        /// The code of the right answer in a quiz. The participant is not told.
        Correct => correct: i32 = optional("none"),
        /// Makes it a screening question, an attention check or an exclusion.
        Expect => expect: Expect = optional("none"),
        /// Makes it a follow-up.
        ShowIf => show_if: ShowIf = optional("always shown"),
    }
}

choices! {
    /// How a question is put.
    pub enum Kind {
        Choice = "choice",
        Several = "several",
        Scale = "scale",
        Grid = "grid",
        Slider = "slider",
        Number = "number",
        Text = "text",
    }
}

table! {
    #[derive(Clone)]
    pub(super) struct RowFile, keys RowKey {
        /// As a condition's id.
        Id => id: String = required,
        /// What participants read.
        Text => text: String = required,
    }
}

table! {
    /// A check of understanding: the right answer, and what is shown once the participant has answered.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Check, keys CheckKey {
        /// The code of the right answer.
        Correct => correct: i32 = required,
        /// Shown after the answer.
        Explanation => explanation: String = required,
    }
}

table! {
    /// A question is shown only if an earlier one got one of these answers.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct ShowIf, keys ShowIfKey {
        /// An earlier choice or rating. A box of `several` is named as `devices_2`, and its
        /// tick is 1.
        Question => question: String = required,
        /// The codes that show the follow-up.
        Answers => answers: Vec<i32> = required,
    }
}

table! {
    /// The answers that a question must get, and what follows from any other.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Expect, keys ExpectKey {
        /// What follows from any other answer.
        Otherwise => otherwise: Consequence = required,
        /// The codes that pass.
        Answers => answers: Vec<i32> = optional("required for options"),
        /// The lowest number that passes.
        Min => min: f64 = optional("none"),
        /// The highest number that passes.
        Max => max: f64 = optional("none"),
    }
}

choices! {
    pub enum Consequence {
        /// The session ends, and no answer is kept.
        ScreenOut = "screen_out",
        /// It counts as a failed attention check.
        Inattentive = "inattentive",
        /// The session goes on, and does not count.
        Exclude = "exclude",
    }
}

table! {
    #[derive(Clone)]
    pub(super) struct ScaleFile, keys ScaleKey {
        /// Its name in the report.
        Label => label: String = required,
        /// Its column.
        Id => id: String = required,
        /// 2 to 200 ordered questions, rows or boxes of one page. A quiz question is worth 1
        /// or 0.
        Items => items: Vec<String> = required,
        /// The items that are scored from the other end.
        Reversed => reversed: Vec<String> = optional("none"),
        /// How the items are combined.
        Score => score: Scoring = default(Scoring::Mean),
        /// This many items may lack an answer. Each counts as the mean of the rest.
        MostMissing => most_missing: usize = default(0),
    }
}

choices! {
    pub enum Scoring {
        Mean = "mean",
        Sum = "sum",
    }
}

table! {
    /// One of the groups to which people are assigned at random.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Arm, keys ArmKey {
        /// Its name in the report.
        Name => name: String = required,
        /// Its name in the export.
        Id => id: String = required,
    }
}

table! {
    /// A visit after the first. Its days count from the day on which the one before it ended.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Visit, keys VisitKey {
        /// Calendar days after the visit before, 0 to 1000.
        EarliestDay => earliest_day: u32 = required,
        /// The last day, counted alike.
        LatestDay => latest_day: u32 = required,
    }
}

table! {
    /// Who does not count, as decided beforehand.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct Exclusions, keys ExclusionKey {
        /// This many failed attention checks exclude, up to 100. Here and below, 0 excludes
        /// nobody.
        FailedAttention => failed_attention: usize = default(1),
        /// This many wrong checks of understanding.
        FailedChecks => failed_checks: usize = default(0),
        /// This many counted games with no key pressed.
        IdleGames => idle_games: usize = default(0),
        /// A session shorter than this, up to 600.
        LeastMinutes => least_minutes: u32 = default(0),
        /// A visit outside its days.
        OutsideWindow => outside_window: bool = default(false),
    }
}

table! {
    #[derive(Clone)]
    pub(super) struct TranslationFile, keys TranslationKey {
        /// Its code.
        Language => language: String = required,
        /// What its speakers call it.
        Name => name: String = optional("required unless it is built in"),
        /// The translated texts.
        Text => text: Vec<TextFile> = optional("none"),
    }
}

table! {
    /// A text is found by its own words, so that one which is edited loses the translation that no longer fits.
    #[derive(Clone)]
    pub(super) struct TextFile, keys TextKey {
        /// A text or word in the main language.
        From => from: String = required,
        /// Its translation.
        To => to: String = required,
    }
}

table! {
    #[derive(Clone)]
    pub(super) struct PictureFile, keys PictureKey {
        /// The name that a `reading` uses.
        Id => id: String = required,
        /// A PNG or JPEG in Base64, so that the study stands alone. At most 300 kB and 1600
        /// pixels a side.
        Data => data: String = required,
    }
}
