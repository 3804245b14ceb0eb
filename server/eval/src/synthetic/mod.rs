//! Seeded generators for the two sets of "Learning GUI Completions with User-defined Constraints"
//! (Brückner, Leiva and Oulasvirta, 2022), sections 5.1 and D.1.
//!
//! The paper gives the patterns, their frequencies and the sizes of the sets. It gives no
//! measurements, so those are ours.

mod buttons;
mod page;
mod web;

use fastrand::Rng;
use reglet_layout::{Name, Screen};

/// The seed of the sets that the built-in weights learn from and are measured on.
pub const SEED: u64 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dataset {
    VaryingButtons,
    ArtificialWeb,
}

/// No two screens of a split are alike, so no test screen is in the library.
pub struct Split {
    pub library: Vec<Screen>,
    pub test: Vec<Screen>,
}

impl Dataset {
    pub const ALL: [Self; 2] = [Self::VaryingButtons, Self::ArtificialWeb];

    pub fn name(self) -> &'static str {
        match self {
            Self::VaryingButtons => "varying-buttons",
            Self::ArtificialWeb => "artificial-web",
        }
    }

    /// As many library and test screens as the paper has. The patterns take turns, so both parts
    /// hold all of them. Screens of another seed may be this one's test screens.
    pub fn generate(self, seed: u64) -> Split {
        let (library_size, test_size, generate_screen): (_, _, fn(&mut Rng, usize) -> Screen) =
            match self {
                Self::VaryingButtons => (25, 11, buttons::generate_screen),
                Self::ArtificialWeb => (307, 52, web::generate_screen),
            };
        let mut rng = Rng::with_seed(seed);
        let mut library: Vec<Screen> = Vec::new();
        while library.len() < library_size + test_size {
            let mut screen = generate_screen(&mut rng, library.len());
            if library.iter().all(|earlier| earlier.children != screen.children) {
                screen.name = Some(Name::new(&format!("page-{:03}", library.len())));
                library.push(screen);
            }
        }
        let test = library.split_off(library_size);
        Split { library, test }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use reglet_layout::{Block, PlacementConstraints};

    use super::*;

    fn assert_valid_set(
        set: Dataset,
        sizes: (usize, usize),
        components: std::ops::RangeInclusive<usize>,
    ) {
        for seed in 0..3 {
            let Split { library, test } = set.generate(seed);
            assert_eq!((library.len(), test.len()), sizes);
            for screen in library.iter().chain(&test) {
                assert!(components.contains(&screen.children.len()), "{screen:?}");
                for child in &screen.children {
                    let constraints = PlacementConstraints::new(&Block::root(screen), child);
                    assert!(constraints.allows(child.rect().unwrap()), "{child:?} in {screen:?}");
                }
            }
        }
    }

    #[test]
    fn sets_are_valid_and_as_large_as_the_papers() {
        assert_valid_set(Dataset::VaryingButtons, (25, 11), 3..=9);
        assert_valid_set(Dataset::ArtificialWeb, (307, 52), 4..=38);
    }

    #[test]
    fn sets_have_as_many_types_as_the_papers() {
        let types = Dataset::ALL.map(|set| {
            let screens = set.generate(SEED).library;
            let kinds = screens.iter().flat_map(|screen| &screen.children).map(|child| &child.kind);
            kinds.collect::<BTreeSet<_>>().len()
        });
        assert_eq!(types, [6, 18]);
    }

    #[test]
    fn the_seed_decides_the_screens() {
        let screens = |seed| Dataset::VaryingButtons.generate(seed).test;
        assert_eq!(screens(1), screens(1));
        assert_ne!(screens(1), screens(2));
    }
}
