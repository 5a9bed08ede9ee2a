//! The little linear algebra that a model with a few dozen terms needs.

use std::ops::{Index, IndexMut};

use crate::ranks::dot;

/// A pivot that has shrunk to this share of its diagonal is taken for zero.
const TOLERANCE: f64 = 1e-9;
/// Jacobi's method settles in well under this many sweeps.
const SWEEPS: usize = 30;

/// A square matrix.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matrix {
    size: usize,
    cells: Vec<f64>,
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.cells[row * self.size + column]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        &mut self.cells[row * self.size + column]
    }
}

impl Matrix {
    pub(crate) fn zero(size: usize) -> Self {
        Self::from_fn(size, |_, _| 0.0)
    }

    pub(crate) fn from_fn(size: usize, cell: impl Fn(usize, usize) -> f64) -> Self {
        let cells = (0..size * size).map(|index| cell(index / size, index % size));
        Self {
            size,
            cells: cells.collect(),
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn row(&self, row: usize) -> &[f64] {
        &self.cells[row * self.size..][..self.size]
    }

    /// Only these rows and columns.
    pub(crate) fn select(&self, kept: &[usize]) -> Self {
        Self::from_fn(kept.len(), |row, column| self[(kept[row], kept[column])])
    }

    /// Without the last row and column.
    pub(crate) fn leading(&self) -> Self {
        Self::from_fn(self.size - 1, |row, column| self[(row, column)])
    }

    pub(crate) fn add(&mut self, weight: f64, other: &Self) {
        for (cell, addend) in self.cells.iter_mut().zip(&other.cells) {
            *cell += weight * addend;
        }
    }

    /// Adds `weight` times the product of `vector` with its own transpose.
    pub(crate) fn add_square(&mut self, weight: f64, vector: &[f64]) {
        for (row, left) in self.cells.chunks_mut(self.size).zip(vector) {
            for (cell, right) in row.iter_mut().zip(vector) {
                *cell += weight * left * right;
            }
        }
    }

    pub(crate) fn apply(&self, vector: &[f64]) -> Vec<f64> {
        (0..self.size)
            .map(|row| dot(self.row(row), vector))
            .collect()
    }

    pub(crate) fn quadratic_form(&self, vector: &[f64]) -> f64 {
        dot(vector, &self.apply(vector))
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        Self::from_fn(self.size, |row, column| {
            (0..self.size)
                .map(|inner| self[(row, inner)] * other[(inner, column)])
                .sum()
        })
    }

    pub(crate) fn trace(&self) -> f64 {
        (0..self.size).map(|index| self[(index, index)]).sum()
    }

    /// Of a symmetric matrix. `None` unless it is positive definite.
    pub(crate) fn inverse(&self) -> Option<Self> {
        let (inverse, independent) = self.swept();
        (independent.len() == self.size).then_some(inverse)
    }

    /// Of a matrix of cross products: the columns that those before them do not determine.
    pub(crate) fn independent_columns(&self) -> Vec<usize> {
        self.swept().1
    }

    /// Gauss–Jordan elimination in place, with the pivots that could be used.
    fn swept(&self) -> (Self, Vec<usize>) {
        let mut work = self.clone();
        let mut used = Vec::new();
        for step in 0..self.size {
            let pivot = work[(step, step)];
            if pivot <= TOLERANCE * self[(step, step)].abs() {
                continue;
            }
            used.push(step);
            work[(step, step)] = 1.0;
            for column in 0..self.size {
                work[(step, column)] /= pivot;
            }
            for row in (0..self.size).filter(|&row| row != step) {
                let factor = std::mem::take(&mut work[(row, step)]);
                for column in 0..self.size {
                    work[(row, column)] -= factor * work[(step, column)];
                }
            }
        }
        (work, used)
    }

    /// Of a symmetric matrix, as rows, by Jacobi's rotations.
    pub(crate) fn eigenvectors(&self) -> Self {
        let mut vectors = Self::from_fn(self.size, |row, column| f64::from(row == column));
        for _ in 0..SWEEPS {
            for (first, second) in (0..self.size).flat_map(|b| (0..b).map(move |a| (a, b))) {
                let mixed = dot(vectors.row(first), &self.apply(vectors.row(second)));
                if mixed.abs() <= f64::EPSILON * self.trace() {
                    continue;
                }
                let gap = self.quadratic_form(vectors.row(first))
                    - self.quadratic_form(vectors.row(second));
                let (sin, cos) = ((2.0 * mixed / gap).atan() / 2.0).sin_cos();
                for column in 0..self.size {
                    let upper = vectors[(first, column)];
                    let lower = vectors[(second, column)];
                    vectors[(first, column)] = cos * upper + sin * lower;
                    vectors[(second, column)] = cos * lower - sin * upper;
                }
            }
        }
        vectors
    }
}
