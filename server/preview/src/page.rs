//! The page as one file that loads nothing, so that a webview and a browser get the same one.

use reglet_render::{Theme, WIREFRAME_CSS};

/// Each module comes after those that it imports. They share one scope once they are joined.
const MODULES: [&str; 10] = [
    include_str!("../page/dom.js"),
    include_str!("../page/connection.js"),
    include_str!("../page/camera.js"),
    include_str!("../page/overlays.js"),
    include_str!("../page/stage.js"),
    include_str!("../page/sidebar.js"),
    include_str!("../page/toolbar.js"),
    include_str!("../page/pointer.js"),
    include_str!("../page/keyboard.js"),
    include_str!("../page/main.js"),
];

pub struct Page {
    pub html: String,
    /// Its Content-Security-Policy, which the HTML also states.
    pub policy: String,
}

impl Page {
    pub fn with_new_nonce() -> Self {
        let nonce = generate_token();
        let policy = format!(
            "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; \
             connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
        );
        let (light, dark) = (Theme::Light.variables(), Theme::Dark.variables());
        let own_style = include_str!("../page/style.css");
        let style = format!(":root {{{light}}}\n:root.dark {{{dark}}}\n{WIREFRAME_CSS}{own_style}");
        let html = include_str!("../page/index.html")
            .replace("{policy}", &policy)
            .replace("{nonce}", &nonce)
            .replace("/* style */", &style)
            .replace("/* script */", &MODULES.map(strip_imports).concat());
        Self { html, policy }
    }
}

/// The formatter keeps imports at the top, and ends each with a semicolon.
fn strip_imports(module: &str) -> &str {
    let last_import = module.rfind("\nimport ").map(|start| &module[start..]);
    last_import.and_then(|rest| rest.split_once(';')).map_or(module, |(_, body)| body)
}

/// 128 random bits.
pub(crate) fn generate_token() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    format!("{:032x}", u128::from_le_bytes(bytes))
}
