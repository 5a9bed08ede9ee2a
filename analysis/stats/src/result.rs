//! What a test gives.

/// The level of every test. Intervals are at 95%, and those for equivalence at 90%.
pub const ALPHA: f64 = 0.05;

pub type Defined<T> = Result<T, Undefined>;

/// Why a number does not exist. Displays as a clause that can follow "because".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undefined {
    #[error("nobody has the values that it needs")]
    Nobody,
    #[error("it needs at least {0} people")]
    TooFew(usize),
    #[error("all values are tied")]
    AllTied,
    #[error("every difference is zero")]
    NoDifference,
    #[error("every answer is at the midpoint")]
    AllAtMidpoint,
    #[error("everyone is in the same group")]
    OneGroup,
    #[error("there is only one condition")]
    OneCondition,
    #[error("it needs two arms that each have at least {0} people with a value")]
    SmallArms(usize),
    #[error("the rules alone make this measure differ between versions")]
    RulesAlone,
    #[error("the groups have no order")]
    Unordered,
    #[error("everyone played it at the same point of the session")]
    SamePosition,
    #[error("the order of play cannot be told apart from the conditions")]
    Confounded,
    #[error("it needs several values from each person")]
    OneValueEach,
    #[error("no game has a recorded place in its session")]
    NoOrder,
    #[error("nearly everyone is in the same group")]
    NearlyOneGroup,
    #[error("games reached their limit")]
    Censored,
    #[error("too few games ended before their limit")]
    NoEvents,
    #[error("it was not worked out")]
    Skipped,
    #[error("the data vary too little to show how uncertain it is")]
    NoSpread,
}

/// How a p-value was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Exact,
    Asymptotic,
}

impl Method {
    pub fn id(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Asymptotic => "asymptotic",
        }
    }
}

/// A two-sided test, with the size of the effect.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Test {
    pub statistic: f64,
    pub df: Option<usize>,
    pub p: f64,
    pub effect: f64,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// On another scale. `to_scale` must keep the order of numbers.
    pub fn map(self, to_scale: impl Fn(f64) -> f64) -> Self {
        Self {
            low: to_scale(self.low),
            high: to_scale(self.high),
        }
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// Holm's adjusted p-values. An undefined test is no part of the family.
pub fn holm(family: &[Option<f64>]) -> Vec<Option<f64>> {
    let mut defined: Vec<_> = family
        .iter()
        .enumerate()
        .filter_map(|(index, p)| Some(((*p)?, index)))
        .collect();
    defined.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut adjusted = vec![None; family.len()];
    let mut highest = 0.0_f64;
    for (done, &(p, index)) in defined.iter().enumerate() {
        highest = highest.max(p * (defined.len() - done) as f64);
        adjusted[index] = Some(highest.min(1.0));
    }
    adjusted
}

pub(crate) fn at_least(needed: usize, n: usize) -> Defined<()> {
    match n {
        0 => Err(Undefined::Nobody),
        _ if n < needed => Err(Undefined::TooFew(needed)),
        _ => Ok(()),
    }
}
