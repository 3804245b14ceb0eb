//! A new form: an empty one, into which the screen's components are inserted.

use reglet_layout::{Change, NodeId, Screen, Units};
use reglet_source::{Document, ParseContext, SourceFormat, UnsupportedChange, apply_edits};

use crate::ExportedFile;
use crate::identifiers::{join_pascal_case, list_identifier_words};
use crate::units::convert_screen;
use crate::winforms::csharp::format_string;

pub fn export_form(
    format: &'static dyn SourceFormat,
    screen: &Screen,
) -> Result<Vec<ExportedFile>, UnsupportedChange> {
    let screen = convert_screen(screen, Units::Pixels);
    let words = list_identifier_words(&screen);
    // The suffix keeps the class distinct from its members, such as `Text`, and from `Form`.
    let stem = words.split_last().filter(|(last, rest)| *last == "form" && !rest.is_empty());
    let class_name = join_pascal_case(stem.map_or(&words, |(_, rest)| rest)) + "Form";
    let size = screen.size.unwrap_or_default();
    let title = format_string(screen.label.as_deref().unwrap_or(screen.title()), true);
    let auto_scroll = match screen.flags.scroll || screen.flags.scroll_x {
        true => "\n        this.AutoScroll = true;",
        false => "",
    };
    let empty_form = format!(
        r#"partial class {class_name}
{{
    private void InitializeComponent()
    {{
        this.SuspendLayout();
        // 
        // {class_name}
        // 
        this.AutoScaleDimensions = new System.Drawing.SizeF(96F, 96F);
        this.AutoScaleMode = System.Windows.Forms.AutoScaleMode.Dpi;{auto_scroll}
        this.ClientSize = new System.Drawing.Size({}, {});
        this.Name = "{class_name}";
        this.Text = {title};
        this.ResumeLayout(false);
    }}
}}
"#,
        size.w, size.h
    );
    let code_behind = format!(
        "public partial class {class_name} : System.Windows.Forms.Form
{{
    public {class_name}()
    {{
        InitializeComponent();
    }}
}}
"
    );
    let document =
        Document::parse(format, convert_to_windows_text(&empty_form), ParseContext::default());
    if document.screens().is_empty() {
        return Err(UnsupportedChange(format!("a form cannot have the size {size}")));
    }
    let changes = screen.children.iter().map(|child| Change::insert(NodeId(0), 0, child.clone()));
    let edits = document.compute_edits(&Vec::from_iter(changes))?.edits;
    let files = [
        ("Designer.cs", apply_edits(document.text(), &edits)),
        ("cs", convert_to_windows_text(&code_behind)),
    ];
    let create_file = |(extension, text): (_, String)| ExportedFile {
        file_name: format!("{class_name}.{extension}"),
        bytes: text.into_bytes(),
    };
    Ok(files.map(create_file).into())
}

/// As Visual Studio saves it: with a byte-order mark and CRLF.
fn convert_to_windows_text(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}
