//! The encoder and the first layer's rows in floating point, forward and backward.
//!
//! A batch shares its work: each pattern is encoded once, and each orbit that occurs is multiplied
//! out once, however many positions hold it.

use multiversion::multiversion;

use super::matrix::{add_scaled, Floats, Matrix};
use crate::engine::network::shape::{FACTS, FIRST_BIAS, IMAGES};
use crate::engine::network::{Entry, Layout, Patterns, Shape};

/// Orbits are multiplied out this many at a time, which keeps them in the cache.
const RUN: usize = 96;

pub struct Rows {
    layout: Layout,
    patterns: &'static Patterns,
    facts: Vec<f32>,
    hidden: Vec<f32>,
    codes: Vec<f32>,
    slot_matrices: Vec<f32>,
    /// The orbits of the batch in rising order, and where each orbit stands among them.
    orbits: Vec<usize>,
    places: Vec<u32>,
    values: Floats,
    gradients: Floats,
}

impl Rows {
    pub fn new(layout: &Layout) -> Self {
        let Shape { encoder, code, image, .. } = layout.shape;
        let patterns = Patterns::get();
        Self {
            layout: *layout,
            patterns,
            facts: (0..patterns.count()).flat_map(|pattern| patterns.facts(pattern)).collect(),
            hidden: vec![0.0; patterns.count() * encoder],
            codes: vec![0.0; patterns.count() * code],
            slot_matrices: Vec::new(),
            orbits: Vec::new(),
            places: vec![0; patterns.orbit_count()],
            values: Floats::zeros(patterns.orbit_count() * IMAGES * image),
            gradients: Floats::zeros(patterns.orbit_count() * IMAGES * image),
        }
    }

    /// Computes the rows of these entries, and clears their gradients.
    pub fn forward(&mut self, weights: &[f32], entries: impl Iterator<Item = Entry>) {
        let Shape { encoder, code, image: width, .. } = self.layout.shape;
        let sums = IMAGES * width;
        let encoder_in = Matrix::new(&weights[self.layout.encoder_in.range()], encoder);
        let encoder_out = Matrix::new(&weights[self.layout.encoder_out.range()], code);
        Matrix::new(&self.facts, FACTS).times_into(encoder_in, &mut self.hidden, encoder);
        self.hidden.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        Matrix::new(&self.hidden, encoder).times_into(encoder_out, &mut self.codes, code);
        self.slot_matrices = self.layout.slot_matrices(weights);

        self.list_orbits(entries);
        self.gradients[..self.orbits.len() * sums].fill(0.0);
        let mut rows = std::mem::take(&mut self.values);
        self.for_each_run(|place, image, slot, _, codes| {
            let rows = &mut rows[place * sums + image * width..];
            codes.times_into(self.slot_matrix(slot), rows, sums);
        });
        self.values = rows;
    }

    pub fn sum(&self, boards: &[Entry; 9], sums: &mut [f32]) {
        sum_rows(self.values.as_chunks().0, &self.places_of(boards), sums.as_chunks_mut().0);
    }

    /// Passes the gradient of one position's sums on to its rows.
    pub fn spread(&mut self, boards: &[Entry; 9], gradient: &[f32]) {
        let places = self.places_of(boards);
        add_to_rows(self.gradients.as_chunks_mut().0, &places, gradient.as_chunks().0);
    }

    /// Passes the rows' gradients on to the weights.
    pub fn backward(&self, weights: &[f32], gradient: &mut [f32]) {
        let Shape { encoder, code, image: width, .. } = self.layout.shape;
        let sums = IMAGES * width;
        let mut by_slot = vec![0.0; self.slot_matrices.len()];
        let mut by_code = vec![0.0; self.codes.len()];
        let mut by_run_code = vec![0.0; RUN * code];
        let turned = |slot: usize| self.slot_matrix(slot).transposed_copy();
        let turned: Vec<_> = (0..by_slot.len() / (code * width)).map(turned).collect();
        self.for_each_run(|place, image, slot, orbits, codes| {
            let rows = &self.gradients[place * sums..][..orbits.len() * sums];
            let rows = Matrix::within(rows, sums, image * width, width);
            codes.transposed().times_onto(rows, &mut by_slot[slot * code * width..], width);
            rows.times_into(Matrix::new(&turned[slot], code), &mut by_run_code, code);
            for (&orbit, terms) in orbits.iter().zip(by_run_code.chunks(code)) {
                let (_, pattern) = self.patterns.image(orbit, image);
                add_scaled(&mut by_code[pattern * code..][..code], 1.0, terms);
            }
        });
        let (by_board, by_target) = by_slot.split_at(self.layout.boards.range().len());
        add_scaled(&mut gradient[self.layout.boards.range()], 1.0, by_board);
        add_scaled(&mut gradient[self.layout.boards.range()], 1.0, by_target);
        add_scaled(&mut gradient[self.layout.targets.range()], 1.0, by_target);

        let by_code = Matrix::new(&by_code, code);
        let hidden = Matrix::new(&self.hidden, encoder);
        hidden.transposed().times_onto(
            by_code,
            &mut gradient[self.layout.encoder_out.range()],
            code,
        );
        let mut by_hidden = vec![0.0; self.hidden.len()];
        let turned = Matrix::new(&weights[self.layout.encoder_out.range()], code).transposed_copy();
        by_code.times_into(Matrix::new(&turned, encoder), &mut by_hidden, encoder);
        for (slope, &unit) in by_hidden.iter_mut().zip(&self.hidden) {
            *slope = if unit > 0.0 { *slope } else { 0.0 };
        }
        let (facts, by_hidden) =
            (Matrix::new(&self.facts, FACTS), Matrix::new(&by_hidden, encoder));
        facts.transposed().times_onto(
            by_hidden,
            &mut gradient[self.layout.encoder_in.range()],
            encoder,
        );
    }

    fn list_orbits(&mut self, entries: impl Iterator<Item = Entry>) {
        let mut occurs = vec![false; self.places.len()];
        for entry in entries {
            occurs[entry.orbit()] = true;
        }
        self.orbits = (0..occurs.len()).filter(|&orbit| occurs[orbit]).collect();
        for (place, &orbit) in self.orbits.iter().enumerate() {
            self.places[orbit] = place as u32;
        }
    }

    /// Visits each image of each run of orbits that share a slot. `visit` gets the place of the
    /// run's first orbit, the image, its slot, the orbits, and the codes of their patterns.
    fn for_each_run(&self, mut visit: impl FnMut(usize, usize, usize, &[usize], Matrix)) {
        let slot = |orbit: usize, image: usize| self.patterns.image(orbit, image).0;
        let (mut codes, code) = (Vec::new(), self.layout.shape.code);
        let alike = self.orbits.chunk_by(|&a, &b| slot(a, 0) == slot(b, 0));
        for orbits in alike.flat_map(|orbits| orbits.chunks(RUN)) {
            for image in 0..IMAGES {
                codes.clear();
                for &orbit in orbits {
                    let (_, pattern) = self.patterns.image(orbit, image);
                    codes.extend_from_slice(&self.codes[pattern * code..][..code]);
                }
                let place = self.places[orbits[0]] as usize;
                visit(place, image, slot(orbits[0], image), orbits, Matrix::new(&codes, code));
            }
        }
    }

    fn slot_matrix(&self, slot: usize) -> Matrix<'_> {
        let Shape { code, image: width, .. } = self.layout.shape;
        Matrix::new(&self.slot_matrices[slot * code * width..][..code * width], width)
    }

    fn places_of(&self, boards: &[Entry; 9]) -> Places {
        boards.map(|board| {
            let first = self.places[board.orbit()] * IMAGES as u32;
            board.images().map(|image| first + u32::from(image))
        })
    }
}

/// For each board and each image of a position, the number of its row.
type Places = [[u32; IMAGES]; 9];
/// A part of a row that stays in registers. Every row is a whole number of them.
type Block = [f32; BLOCK];
const BLOCK: usize = 64;

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn sum_rows(rows: &[Block], places: &Places, sums: &mut [Block]) {
    let blocks = sums.len() / IMAGES;
    for (image, sums) in sums.chunks_exact_mut(blocks).enumerate() {
        for (block, sums) in sums.iter_mut().enumerate() {
            let mut total = [FIRST_BIAS; BLOCK];
            for board in places {
                let row = &rows[board[image] as usize * blocks + block];
                for unit in 0..BLOCK {
                    total[unit] += row[unit];
                }
            }
            *sums = total;
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_to_rows(rows: &mut [Block], places: &Places, terms: &[Block]) {
    let blocks = terms.len() / IMAGES;
    for (image, terms) in terms.chunks_exact(blocks).enumerate() {
        for (block, terms) in terms.iter().enumerate() {
            for board in places {
                let row = &mut rows[board[image] as usize * blocks + block];
                for unit in 0..BLOCK {
                    row[unit] += terms[unit];
                }
            }
        }
    }
}
