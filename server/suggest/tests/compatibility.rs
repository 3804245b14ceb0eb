//! `tests/compatibility/model` was written by `reglet train` 0.1.0, in 20 steps on `examples/shop`,
//! from a base model of width 4.

use std::path::Path;

use reglet_layout::Catalogue;
use reglet_neural::Models;
use reglet_suggest::{Engine, Library, Suggester};

#[test]
fn a_model_trained_by_version_0_1_0_loads_and_suggests() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/compatibility/model");
    let document =
        reglet_syntax::parse("screen a 400x300 {\ninput 200x20 at 16,16\ninput 200x20\n}");
    let (library, catalogue) = (Library::default(), Catalogue::new());
    let [stored, built_in] =
        [Models::open(&directory).unwrap(), Models::built_in()].map(|models| {
            let suggester = Suggester {
                engine: Engine::Transformer,
                fallback: Some(&models),
                ..Suggester::new(&library, &catalogue)
            };
            suggester.suggest_for_screen(&document.screens()[0]).remove(0).suggestions
        });
    assert_eq!(stored[0].engine, Engine::Transformer);
    assert_ne!(stored, built_in);
}
