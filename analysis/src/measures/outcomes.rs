//! The measures of a game that are outcomes.

/// One of them. All are exploratory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayMeasure {
    /// Its column in the export's `games`.
    pub column: &'static str,
    pub label: &'static str,
    /// With its units, for an axis.
    pub axis: &'static str,
    /// What it is and is not, in sentences.
    pub meaning: &'static str,
    /// Whether it is in the evaluator's units, which mean something else in each version.
    pub(crate) is_value: bool,
}

impl PlayMeasure {
    pub const ACCURACY: Self = Self::new(
        "accuracy",
        "Accuracy",
        "Accuracy (%)",
        "Accuracy is the mean over a game’s rounds of a mark for each placement. That is 100 if no other was better \
         both for surviving and for scoring, and halves for about every half a hole by which one was.",
    );
    pub const REGRET: Self = Self::value(
        "regret",
        "Regret",
        "Regret (evaluator’s units)",
        "Regret is the expected value of the evaluator’s best placement less that of the one chosen, on average \
         over a game’s rounds.",
    );
    const RISK: Self = Self::value(
        "risk",
        "Risk",
        "Risk (evaluator’s units)",
        "Risk is the gap in value between the two things that a placed superposition could become, on average over \
         a game. A ragged field raises it, as well as a daring choice.",
    );
    pub const LUCK: Self = Self::value(
        "luck",
        "Luck in value",
        "Luck (evaluator’s units)",
        "Luck in value is what a game’s collapses gave less what was expected of them, by the evaluator.",
    );
    pub const LUCK_ROWS: Self = Self::new(
        "luck_rows",
        "Luck in rows",
        "Luck (rows)",
        "Luck in rows is the rows that a game’s collapses cleared less those expected of them. Its mean is zero \
         however one plays. It leaves out the deal, and what a collapse did to later rounds; luck in value has the latter.",
    );
    pub const SPEED: Self = Self::new(
        "seconds_to_lock",
        "Time per piece",
        "Time per piece (seconds)",
        "Time per piece runs from a piece’s arrival until it locks, without pauses. A tall stack or a higher level \
         shortens it whatever the player does.",
    );
    const SINGLE_ROWS: Self = Self::new(
        "single_rows",
        "Taking of single rows",
        "Single rows taken (% of chances)",
        "Taking of single rows is the share of the chances to complete one row, and no more, that were taken, however \
         the collapse then went. Someone who stacks for several rows passes them up, and so does someone who \
         overlooks them. Rounds in which superpositions wait for a full field do not count.",
    );
    const STACKING: Self = Self::new(
        "stacking",
        "Stacking",
        "Stacking (% of cleared rows)",
        "Stacking is the share of the cleared rows that went two or more at once, so 0 is single rows only. A game \
         that cleared no row has no value, and rows that wait for a collapse may go together unplanned. Those that \
         go when a full field collapses do not count.",
    );
    const SIDES: Self = Self::new(
        "sides",
        "Use of the sides",
        "Use of the sides (points)",
        "Use of the sides gives each placement a percentile by its distance from the middle, among the places on offer, and takes \
         the mean for superpositions less that for classical pieces. It is positive if superpositions went to the \
         sides and classical pieces to the middle, and negative for the reverse.",
    );
    const GAP_FILLING: Self = Self::new(
        "gap_filling",
        "Gap filling",
        "Gap filling (percentile)",
        "Gap filling ranks each placement by its cells in gaps, which are runs of at most three free cells in a row, \
         among the places on offer. Chance gives 50, and any tidy play gives more.",
    );

    pub const OF_SKILL: [Self; 6] = [
        Self::ACCURACY,
        Self::REGRET,
        Self::RISK,
        Self::LUCK,
        Self::LUCK_ROWS,
        Self::SPEED,
    ];
    /// Those that the thesis's participants described.
    pub const STRATEGIES: [Self; 4] = [
        Self::SINGLE_ROWS,
        Self::STACKING,
        Self::SIDES,
        Self::GAP_FILLING,
    ];

    const fn new(
        column: &'static str,
        label: &'static str,
        axis: &'static str,
        meaning: &'static str,
    ) -> Self {
        Self {
            column,
            label,
            axis,
            meaning,
            is_value: false,
        }
    }

    const fn value(
        column: &'static str,
        label: &'static str,
        axis: &'static str,
        meaning: &'static str,
    ) -> Self {
        Self {
            is_value: true,
            ..Self::new(column, label, axis, meaning)
        }
    }

    /// What follows a number of it in a sentence.
    pub fn suffix(&self) -> &'static str {
        match *self {
            Self::ACCURACY | Self::SINGLE_ROWS | Self::STACKING => "%",
            Self::SPEED => " s",
            _ => "",
        }
    }

    /// Its outcome's id. No question can have it, because of the hyphen.
    pub fn id(&self) -> String {
        format!("play-{}", self.column)
    }
}
