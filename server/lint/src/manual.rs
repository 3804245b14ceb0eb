use std::fmt;

/// A rule's page. It displays as Markdown, without a heading.
pub struct Manual {
    /// One sentence: when the rule reports.
    pub summary: &'static str,
    pub details: &'static str,
    /// The `reglet.toml` that the examples need, if any.
    pub settings: &'static str,
    /// The examples' code block language: `layout`, or `json` for a Grafana dashboard.
    pub language: &'static str,
    pub bad: &'static str,
    pub good: &'static str,
}

impl fmt::Display for Manual {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\n{}", self.summary, self.details.trim())?;
        let examples = [
            ("With this `reglet.toml`", "toml", self.settings),
            ("Bad", self.language, self.bad),
            ("Good", self.language, self.good),
        ];
        for (caption, language, text) in examples.into_iter().filter(|(.., text)| !text.is_empty())
        {
            writeln!(f, "\n{caption}:\n\n```{language}\n{}\n```", text.trim())?;
        }
        Ok(())
    }
}
