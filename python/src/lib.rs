//! The native part of the Python package. `ninefold/_native.pyi` declares it.

mod arrays;
mod background;
mod engine;
mod position;
mod selfplay;
mod solver;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::encode, engine::Engine, position::Position, selfplay::Games, solver::solve,
    };
}
