mod bad_input;
mod edits;
mod model;
mod occlusion;

/// A fixture with a 300x200 form whose `InitializeComponent` starts with `statements`.
fn create_form(statements: &str) -> String {
    let lines = statements.lines().map(str::trim).filter(|line| !line.is_empty());
    let body: String = lines.map(|line| format!("    {line}\n")).collect();
    format!(
        "//- Main.Designer.cs\npartial class Main {{\n  void InitializeComponent() {{\n{body}    \
         ClientSize = new Size(300, 200);\n  }}\n}}\n"
    )
}

/// The statements for controls, from front to back. Each line of `table` is
/// `[PARENT/]NAME CLASS X Y W H [PROPERTY=VALUE]…`.
fn declare_controls(table: &str) -> String {
    let rows = table.lines().filter(|line| !line.trim().is_empty()).map(|line| {
        let words = Vec::from_iter(line.split_whitespace());
        let [path, class, x, y, w, h, properties @ ..] = &words[..] else { panic!("{line}") };
        let (parent, name) = path.split_once('/').unwrap_or(("this", path));
        let properties = String::from_iter(properties.iter().map(|p| format!("{name}.{p};\n")));
        format!(
            "{name} = new {class}();\n{name}.Location = new Point({x}, {y});\n\
             {name}.Size = new Size({w}, {h});\n{properties}{parent}.Controls.Add({name});\n"
        )
    });
    rows.collect()
}

const LOCALIZABLE_FORM: &str = r#"
//- Main.Designer.cs
partial class Main {
  void InitializeComponent() {
    this.ok = new System.Windows.Forms.Button();
    resources.ApplyResources(this.ok, "ok");
    resources.ApplyResources(this, "$this");
    this.Controls.Add(this.ok);
  }
  private System.Windows.Forms.Button ok;
}
//- Main.resx
<root>
  <data name="ok.Location" type="System.Drawing.Point, System.Drawing">
    <value>10, 20</value>
  </data>
  <data name="ok.Size" type="System.Drawing.Size, System.Drawing">
    <value>75, 23</value>
  </data>
  <data name="ok.Text" xml:space="preserve">
    <value>&amp;Save &lt;all&gt;</value>
  </data>
  <data name="&gt;&gt;ok.Name" xml:space="preserve">
    <value>ok</value>
  </data>
  <data name="$this.ClientSize" type="System.Drawing.Size, System.Drawing">
    <value>300, 200</value>
  </data>
</root>
"#;
