//! Every table of a protocol file, with its keys, their types and their defaults, in the order of the editor's forms.

use std::collections::BTreeMap;

use games::GameKind;
use games::tetris::{Handling, Version};
use games::turns::Seat;

use super::schema::{choices, table};

table! {
    /// The top of the file.
    #[derive(Clone)]
    pub(super) struct ProtocolFile, keys StudyKey {
        #[allow(dead_code, reason = "it is checked before the rest is read")]
        Format => format: u32 = required,
        Title => title: String = required,
        ParticipantTitle => participant_title: String = optional("the study's title"),
        Contact => contact: String = default(String::new()),
        TargetParticipants => target_participants: usize = required,
        Order => order: Order = default(Order::Balanced),
        Handling => handling: Handling = default(Handling::default()),
        ShowFutures => show_futures: bool = default(false),
        Sound => sound: bool = default(false),
        Seeds => seeds: SeedPolicy = default(SeedPolicy::Fresh),
        SeedPool => seed_pool: Vec<u64> = optional("none"),
        PrimaryOutcomes => primary_outcomes: Vec<String> = optional("the first outcome"),
        GroupBy => group_by: String = optional("none"),
        SmallestEffect => smallest_effect: f64 = default(0.3),
        Consent => consent: Consent = optional("none"),
        Breaks => breaks: BreaksFile = optional("none"),
        Debrief => debrief: Page = required,
        OfferReplays => offer_replays: bool = default(true),
        Condition => condition: Vec<ConditionFile> = optional("none"),
        Questionnaire => questionnaire: Vec<QuestionnaireFile> = optional("none"),
        Scale => scale: Vec<ScaleFile> = optional("none"),
        Arm => arm: Vec<Arm> = optional("none"),
        StratifyBy => stratify_by: String = optional("none"),
        Visit => visit: Vec<Visit> = optional("none"),
        Exclude => exclude: Exclusions = optional("after one failed attention check"),
        Language => language: String = optional("English"),
        Words => words: BTreeMap<String, String> = optional("those of the language"),
        Translation => translation: Vec<TranslationFile> = optional("none"),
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
        Title => title: String = required,
        Text => text: String = required,
    }
}

table! {
    #[derive(Clone)]
    pub(super) struct BreaksFile, keys BreaksKey {
        Every => every: usize = required,
        Seconds => seconds: u32 = default(0),
        Title => title: String = required,
        Text => text: String = required,
    }
}

table! {
    /// A screen of text.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Page, keys PageKey {
        Title => title: String = required,
        Text => text: String = required,
    }
}

table! {
    #[derive(Clone)]
    pub(super) struct ConditionFile, keys ConditionKey {
        Name => name: String = required,
        Id => id: String = required,
        Game => game: String = default(GameKind::Tetris.id().to_owned()),
        Version => version: Version = optional("required for Tetris"),
        /// The text itself, and not a file's name, so that a study stands alone.
        Puzzle => puzzle: String = optional("none"),
        Briefing => briefing: String = optional("the version's own"),
        Games => games: u32 = default(1),
        Primer => primer: bool = default(false),
        Arms => arms: Vec<String> = optional("all"),
        Visit => visit: u32 = default(1),
        Opponent => opponent: String = optional("the weakest"),
        Seat => seat: String = default(Seat::First.id().to_owned()),
        Limit => limit: Limit = optional("24 hours, or 10,000 moves"),
        Practice => practice: Limit = optional("none"),
        Handling => handling: Handling = optional("the study's"),
        Seed => seed: u64 = optional("none"),
        Rules => rules: toml::Table = optional("the preset"),
    }
}

table! {
    /// Quantum Tetris counts seconds and rounds, and a turn-based game moves.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(super) struct Limit, keys LimitKey {
        Seconds => seconds: u32 = optional("none"),
        Rounds => rounds: u32 = optional("none"),
        Moves => moves: u32 = optional("none"),
    }
}

table! {
    #[derive(Clone)]
    pub(super) struct QuestionnaireFile, keys QuestionnaireKey {
        Title => title: String = required,
        Id => id: String = optional("none"),
        Text => text: String = default(String::new()),
        /// Markdown. `text` stays plain, since a stored protocol may have a `*` or a `#` in it.
        Reading => reading: String = optional("none"),
        Seconds => seconds: u32 = default(0),
        When => when: When = required,
        Conditions => conditions: Vec<String> = optional("all but the warm-ups"),
        Arms => arms: Vec<String> = optional("all"),
        Visit => visit: u32 = default(1),
        Repeats => repeats: String = optional("none"),
        Suffix => suffix: String = optional("none"),
        Shuffle => shuffle: bool = default(false),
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
        Text => text: String = required,
        Id => id: String = required,
        Label => label: String = optional("from the id"),
        Kind => kind: Kind = required,
        Required => required: bool = optional("by the kind"),
        MayDecline => may_decline: bool = default(false),
        Conditions => conditions: Vec<String> = optional("this or `rows`"),
        Rows => rows: Vec<RowFile> = optional("this or `conditions`"),
        Pictures => pictures: bool = default(false),
        Options => options: Vec<String> = optional("required for a choice"),
        Codes => codes: Vec<i32> = optional("1, 2, 3…"),
        Other => other: i32 = optional("none"),
        Shuffle => shuffle: bool = default(false),
        Ordered => ordered: bool = optional("by the kind"),
        Min => min: f64 = optional("by the kind"),
        Low => low: String = optional("none"),
        Max => max: f64 = optional("by the kind"),
        High => high: String = optional("none"),
        Whole => whole: bool = default(false),
        SafeToShare => safe_to_share: bool = optional("false, unless it is asked several times"),
        Check => check: Check = optional("none"),
        Correct => correct: i32 = optional("none"),
        Expect => expect: Expect = optional("none"),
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
        Id => id: String = required,
        Text => text: String = required,
    }
}

table! {
    /// A check of understanding: the right answer, and what is shown once the participant has answered.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Check, keys CheckKey {
        Correct => correct: i32 = required,
        Explanation => explanation: String = required,
    }
}

table! {
    /// A question is shown only if an earlier one got one of these answers.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct ShowIf, keys ShowIfKey {
        Question => question: String = required,
        Answers => answers: Vec<i32> = required,
    }
}

table! {
    /// The answers that a question must get, and what follows from any other.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Expect, keys ExpectKey {
        Otherwise => otherwise: Consequence = required,
        Answers => answers: Vec<i32> = optional("required for options"),
        Min => min: f64 = optional("none"),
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
        Label => label: String = required,
        Id => id: String = required,
        Items => items: Vec<String> = required,
        Reversed => reversed: Vec<String> = optional("none"),
        Score => score: Scoring = default(Scoring::Mean),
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
        Name => name: String = required,
        Id => id: String = required,
    }
}

table! {
    /// A visit after the first. Its days count from the day on which the one before it ended.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Visit, keys VisitKey {
        EarliestDay => earliest_day: u32 = required,
        LatestDay => latest_day: u32 = required,
    }
}

table! {
    /// Who does not count, as decided beforehand.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    pub struct Exclusions, keys ExclusionKey {
        /// 0 excludes nobody, here and in the next two.
        FailedAttention => failed_attention: usize = default(1),
        FailedChecks => failed_checks: usize = default(0),
        IdleGames => idle_games: usize = default(0),
        LeastMinutes => least_minutes: u32 = default(0),
        OutsideWindow => outside_window: bool = default(false),
    }
}

table! {
    #[derive(Clone)]
    pub(super) struct TranslationFile, keys TranslationKey {
        Language => language: String = required,
        Name => name: String = optional("required unless it is built in"),
        Text => text: Vec<TextFile> = optional("none"),
    }
}

table! {
    /// A text is found by its own words, so that one which is edited loses the translation that no longer fits.
    #[derive(Clone)]
    pub(super) struct TextFile, keys TextKey {
        From => from: String = required,
        To => to: String = required,
    }
}

table! {
    #[derive(Clone)]
    pub(super) struct PictureFile, keys PictureKey {
        Id => id: String = required,
        /// The file itself, in Base64, so that a study stands alone.
        Data => data: String = required,
    }
}
