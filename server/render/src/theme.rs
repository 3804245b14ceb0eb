/// The style of every drawing. It takes its colours from [`Theme::variables`].
pub const WIREFRAME_CSS: &str = include_str!("wireframe.css");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

/// Each colour's name, and its light and dark values.
const PALETTE: [(&str, &str, &str); 18] = [
    ("desk", "#eef0f4", "#111318"),
    ("paper", "#ffffff", "#1b1e25"),
    ("board", "#f9fafc", "#181b21"),
    ("raised", "#ffffff", "#22262f"),
    ("fill", "#f4f6f9", "#272c36"),
    ("soft", "#e0e4eb", "#353b48"),
    ("line", "#bcc4d0", "#4d5566"),
    ("muted", "#667085", "#98a2b5"),
    ("ink", "#1d2433", "#e6e9f0"),
    ("accent", "#3563e9", "#5b84f5"),
    ("half", "#9db4f5", "#41599c"),
    ("tint", "#e8eefd", "#283352"),
    ("inverse", "#ffffff", "#ffffff"),
    ("error", "#dc3040", "#f2555f"),
    ("warning", "#c97a06", "#e0a030"),
    ("hint", "#0e8f9c", "#2fb3c0"),
    ("ghost", "#8347e6", "#a479f5"),
    ("guide", "#e0308f", "#f062b0"),
];

impl Theme {
    fn iter_colours(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let own = move |(name, light, dark)| (name, if self == Self::Light { light } else { dark });
        PALETTE.into_iter().map(own)
    }

    /// The declarations of its colours, as CSS variables.
    pub fn variables(self) -> String {
        self.iter_colours().map(|(name, colour)| format!("--{name}:{colour};")).collect()
    }

    /// The style on one line, with the colours written out: many SVG viewers have no variables.
    pub(crate) fn wireframe_style(self) -> String {
        let resolve = |css: String, (name, colour)| css.replace(&format!("var(--{name})"), colour);
        self.iter_colours()
            .fold(WIREFRAME_CSS.split_whitespace().collect::<Vec<_>>().join(" "), resolve)
    }
}
