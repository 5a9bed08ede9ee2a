//! The qubit in real numbers, which the rules do without.

use std::f64::consts::PI;

use games::tug_of_war::Qubit;

/// Those of |0> and |1>, to twelve places, in which every platform's sine agrees.
pub fn amplitudes(qubit: Qubit) -> [f64; 2] {
    let (sine, cosine) = (PI * f64::from(qubit.angle()) / f64::from(qubit.half_turn())).sin_cos();
    // Adding zero takes the sign from a negative zero.
    [cosine, sine].map(|amplitude| (amplitude * 1e12).round() / 1e12 + 0.0)
}
