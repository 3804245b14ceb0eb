#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Off,
    Hint,
    Warning,
    Error,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Error, Self::Warning, Self::Hint, Self::Off];

    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Hint => "hint",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

macro_rules! rules {
    ($($rule:ident $name:literal $level:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule {
            $($rule,)*
        }

        impl Rule {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$rule),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub fn default_level(self) -> Level {
                [$(Level::$level),*][self as usize]
            }
        }
    };
}

rules! {
    Syntax "syntax" Error,
    Overlap "overlap" Error,
    OutOfCanvas "out-of-canvas" Error,
    DuplicateName "duplicate-name" Error,
    UnknownName "unknown-name" Error,
    BrokenRelation "broken-relation" Error,
    Unplaced "unplaced" Warning,
    UnknownComponent "unknown-component" Warning,
    OffGrid "off-grid" Warning,
    UnusedIgnore "unused-ignore" Warning,
    NearMiss "near-miss" Hint,
    UnevenSpacing "uneven-spacing" Hint,
    PatternDrift "pattern-drift" Hint,
    StalePosition "stale-position" Hint,
    InvalidGeometry "invalid-geometry" Error,
    TextOverflow "text-overflow" Warning,
}

impl Rule {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name))
    }
}

/// The level of every rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Levels([Level; Rule::ALL.len()]);

impl Default for Levels {
    fn default() -> Self {
        Self(Rule::ALL.map(Rule::default_level))
    }
}

impl Levels {
    pub fn get(&self, rule: Rule) -> Level {
        self.0[rule as usize]
    }

    pub fn set(&mut self, rule: Rule, level: Level) {
        self.0[rule as usize] = level;
    }
}
