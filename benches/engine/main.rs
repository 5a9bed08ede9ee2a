//! The rules, the bot and seeking, with no study and no window.

mod bcts;
#[path = "../../games/bots/tests/bots/oracle.rs"]
mod oracle;
mod replay;
mod seek;
#[path = "../table.rs"]
mod table;

fn main() -> anyhow::Result<()> {
    replay::measure()?;
    bcts::measure()?;
    seek::measure()
}

/// The median of what each of `rivals` gives. They take turns, so that a change in the machine's
/// load hits all alike.
fn in_turns<const N: usize>(rivals: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let turns: Vec<_> = (0..7).map(|_| rivals.map(|rival| rival())).collect();
    std::array::from_fn(|rival| {
        table::quantile(
            &turns.iter().map(|turn| turn[rival]).collect::<Vec<_>>(),
            0.5,
        )
    })
}
