use insta::assert_snapshot;
use reglet_layout::{Change, Insertion};
use reglet_source::{Document, NodePart};

use super::{LOCALIZABLE_FORM, create_form, declare_controls};
use crate::support::{
    check_edit, create_component, create_set_rect, find_component, parse_fixture,
};

const DESIGNER_FORM: &str = r#"
//- Main.Designer.cs
partial class Main
{
    private void InitializeComponent()
    {
        this.ok = new System.Windows.Forms.Button();
        this.SuspendLayout();
        //
        // ok
        //
        this.ok.Anchor = System.Windows.Forms.AnchorStyles.Right;
        this.ok.Location = new System.Drawing.Point(10, 20);
        this.ok.Size = new System.Drawing.Size(75, 23);
        this.ok.TabIndex = 4;
        this.tips.SetToolTip(this.ok, "Saves");
        this.ok.Click += new System.EventHandler(this.Save);
        //
        // Main
        //
        this.AcceptButton = this.ok;
        this.ClientSize = new System.Drawing.Size(300, 200);
        this.Controls.Add(this.ok);
    }

    private System.Windows.Forms.Button ok;
}
//- Main.cs
partial class Main { int apply; void Save() { ok.Enabled = false; } }
"#;

fn append_button(document: &Document) -> Vec<Change> {
    let button = create_component("button", "apply", r#"R&D "é" <\>"#, [90, 20, 75, 23]);
    vec![Change::append(&document.screens()[0], button)]
}

fn remove_ok(document: &Document) -> Vec<Change> {
    vec![Change::Remove(find_component(document, "ok").id)]
}

#[test]
fn moves_a_control_in_the_resx() {
    assert_snapshot!(check_edit(LOCALIZABLE_FORM, |d| vec![create_set_rect(d, "ok", [10, 50, 75, 23])]), @r#"
    //- Main.resx
    @@ -2,3 +2,3 @@
       <data name="ok.Location" type="System.Drawing.Point, System.Drawing">
    -    <value>10, 20</value>
    +    <value>10, 50</value>
       </data>
    "#);
}

#[test]
fn inserts_a_control_with_a_fresh_name_and_an_escaped_label() {
    assert_snapshot!(check_edit(DESIGNER_FORM, append_button), @r#"
    @@ -5,2 +5,3 @@
             this.ok = new System.Windows.Forms.Button();
    +        this.apply2 = new System.Windows.Forms.Button();
             this.SuspendLayout();
    @@ -15,2 +16,10 @@
             this.ok.Click += new System.EventHandler(this.Save);
    +        // 
    +        // apply2
    +        // 
    +        this.apply2.Location = new System.Drawing.Point(90, 20);
    +        this.apply2.Name = "apply2";
    +        this.apply2.Size = new System.Drawing.Size(75, 23);
    +        this.apply2.TabIndex = 5;
    +        this.apply2.Text = "R&&D \"\u00E9\" <\\>";
             //
    @@ -20,2 +29,3 @@
             this.ClientSize = new System.Drawing.Size(300, 200);
    +        this.Controls.Add(this.apply2);
             this.Controls.Add(this.ok);
    @@ -24,2 +34,3 @@
         private System.Windows.Forms.Button ok;
    +    private System.Windows.Forms.Button apply2;
     }
    "#);
}

#[test]
fn inserts_a_localizable_control() {
    assert_snapshot!(check_edit(LOCALIZABLE_FORM, append_button), @r#"
    @@ -3,4 +3,11 @@
         this.ok = new System.Windows.Forms.Button();
    +    this.apply = new System.Windows.Forms.Button();
         resources.ApplyResources(this.ok, "ok");
    +    // 
    +    // apply
    +    // 
    +    resources.ApplyResources(this.apply, "apply");
    +    this.apply.Name = "apply";
         resources.ApplyResources(this, "$this");
    +    this.Controls.Add(this.apply);
         this.Controls.Add(this.ok);
    @@ -8,2 +15,3 @@
       private System.Windows.Forms.Button ok;
    +  private System.Windows.Forms.Button apply;
     }
    //- Main.resx
    @@ -16,2 +16,14 @@
       </data>
    +  <data name="apply.Location" type="System.Drawing.Point, System.Drawing">
    +    <value>90, 20</value>
    +  </data>
    +  <data name="apply.Size" type="System.Drawing.Size, System.Drawing">
    +    <value>75, 23</value>
    +  </data>
    +  <data name="apply.TabIndex" type="System.Int32, mscorlib">
    +    <value>1</value>
    +  </data>
    +  <data name="apply.Text" xml:space="preserve">
    +    <value>R&amp;&amp;D "é" &lt;\&gt;</value>
    +  </data>
     </root>
    "#);
}

#[test]
fn duplicates_properties_but_not_event_handlers() {
    let duplicate = |document: &Document| {
        let component = create_component("button", "", "Help", [90, 20, 75, 23]);
        let (parent, template) =
            (document.screens()[0].id, Some(find_component(document, "ok").id));
        vec![Change::Insert(Box::new(Insertion { parent, index: 1, component, template }))]
    };
    assert_snapshot!(check_edit(DESIGNER_FORM, duplicate), @r#"
    @@ -5,2 +5,3 @@
             this.ok = new System.Windows.Forms.Button();
    +        this.help = new System.Windows.Forms.Button();
             this.SuspendLayout();
    @@ -15,2 +16,11 @@
             this.ok.Click += new System.EventHandler(this.Save);
    +        // 
    +        // help
    +        // 
    +        this.help.Anchor = System.Windows.Forms.AnchorStyles.Right;
    +        this.help.Location = new System.Drawing.Point(90, 20);
    +        this.help.Name = "help";
    +        this.help.Size = new System.Drawing.Size(75, 23);
    +        this.help.TabIndex = 5;
    +        this.help.Text = "Help";
             //
    @@ -20,2 +30,3 @@
             this.ClientSize = new System.Drawing.Size(300, 200);
    +        this.Controls.Add(this.help);
             this.Controls.Add(this.ok);
    @@ -24,2 +35,3 @@
         private System.Windows.Forms.Button ok;
    +    private System.Windows.Forms.Button help;
     }
    "#);
}

#[test]
fn removes_every_statement_that_mentions_a_control() {
    assert_snapshot!(check_edit(DESIGNER_FORM, remove_ok), @r#"
    @@ -4,22 +4,9 @@
         {
    -        this.ok = new System.Windows.Forms.Button();
             this.SuspendLayout();
             //
    -        // ok
    -        //
    -        this.ok.Anchor = System.Windows.Forms.AnchorStyles.Right;
    -        this.ok.Location = new System.Drawing.Point(10, 20);
    -        this.ok.Size = new System.Drawing.Size(75, 23);
    -        this.ok.TabIndex = 4;
    -        this.tips.SetToolTip(this.ok, "Saves");
    -        this.ok.Click += new System.EventHandler(this.Save);
    -        //
             // Main
             //
    -        this.AcceptButton = this.ok;
             this.ClientSize = new System.Drawing.Size(300, 200);
    -        this.Controls.Add(this.ok);
         }
     
    -    private System.Windows.Forms.Button ok;
     }
    note: remove the code that still uses `ok`
    "#);
}

#[test]
fn removes_the_resources_of_a_control() {
    assert_snapshot!(check_edit(LOCALIZABLE_FORM, remove_ok), @r#"
    @@ -2,8 +2,4 @@
       void InitializeComponent() {
    -    this.ok = new System.Windows.Forms.Button();
    -    resources.ApplyResources(this.ok, "ok");
         resources.ApplyResources(this, "$this");
    -    this.Controls.Add(this.ok);
       }
    -  private System.Windows.Forms.Button ok;
     }
    //- Main.resx
    @@ -1,14 +1,2 @@
     <root>
    -  <data name="ok.Location" type="System.Drawing.Point, System.Drawing">
    -    <value>10, 20</value>
    -  </data>
    -  <data name="ok.Size" type="System.Drawing.Size, System.Drawing">
    -    <value>75, 23</value>
    -  </data>
    -  <data name="ok.Text" xml:space="preserve">
    -    <value>&amp;Save &lt;all&gt;</value>
    -  </data>
    -  <data name="&gt;&gt;ok.Name" xml:space="preserve">
    -    <value>ok</value>
    -  </data>
       <data name="$this.ClientSize" type="System.Drawing.Size, System.Drawing">
    "#);
}

#[test]
fn completes_a_control_without_coordinates() {
    let form = create_form(
        "
        a = new Button();
        a.Text = \"A\";
        b = new Button();
        b.Location = new Point();
        b.Size = new Size(75, 23);
        Controls.Add(a);
        Controls.Add(b);",
    );
    let place = |document: &Document| {
        assert!(document.screens()[0].children.iter().all(|child| child.is_unplaced()));
        vec![
            create_set_rect(document, "a", [1, 2, 75, 23]),
            create_set_rect(document, "b", [1, 40, 75, 23]),
        ]
    };
    assert_snapshot!(check_edit(&form, place), @r#"
    @@ -4,4 +4,6 @@
         a.Text = "A";
    +    a.Location = new Point(1, 2);
    +    a.Size = new Size(75, 23);
         b = new Button();
    -    b.Location = new Point();
    +    b.Location = new Point(1, 40);
         b.Size = new Size(75, 23);
    "#);
}

#[test]
fn refuses_edits_that_windows_forms_would_undo() {
    let controls = declare_controls(
        "
        docked Panel 0 0 300 20 Dock=DockStyle.Top
        caption Label 0 30 40 13 AutoSize=true
        limited Button 0 50 75 23 MaximumSize=new(80,0)
        grid TableLayoutPanel 0 100 200 40
        grid/ok Button 3 3 75 23",
    );
    let form = create_form(&format!("{controls}if (isCompact) {{ ok.Hide(); Close(); }}"));
    let resize = |name| check_edit(&form, |d| vec![create_set_rect(d, name, [0, 30, 99, 13])]);
    let insert = check_edit(&form, |document| {
        vec![Change::append(
            find_component(document, "grid"),
            create_component("button", "", "", [0, 0, 9, 9]),
        )]
    });
    let refusals = [
        resize("docked"),
        resize("caption"),
        resize("limited"),
        resize("ok"),
        insert,
        check_edit(&form, remove_ok),
    ];
    assert_snapshot!(refusals.join("\n"), @r"
    refused: the y coordinate of `docked` is computed from its `Dock` property
    refused: the width of `caption` is computed from its content, since `AutoSize` is true
    refused: the size 99x13 is past the `MaximumSize` of `limited`
    refused: the x coordinate of `ok` is computed from its layout panel
    refused: `grid` sets the positions of its children, so a control cannot be placed in it
    refused: hand-written code in `InitializeComponent` uses `ok`
    ");
}

#[test]
fn refuses_to_orphan_the_controls_of_another_screen() {
    let table = "ok ToolStripContainer 0 0 300 200\nok.ContentPanel/a Button 0 0 75 23";
    let refusal = check_edit(&create_form(&declare_controls(table)), remove_ok);
    assert_eq!(refusal, "refused: remove the controls in `ok.ContentPanel` first");
}

#[test]
fn suppresses_on_the_declarations_that_the_designer_keeps() {
    let document = parse_fixture(DESIGNER_FORM);
    let [screen, ok] = ["Main", "ok"].map(|name| find_component(&document, name).id);
    let changes = [Change::Suppress(screen, "off-grid"), Change::Suppress(ok, "overlap")];
    let edited = document.apply(&document.compute_edits(&changes).unwrap());
    assert_eq!(
        Vec::from_iter(edited.suppressions().iter().map(|s| s.target)),
        [Some(screen), Some(ok)]
    );
    let edited = edited.apply(&edited.compute_edits(&[Change::Suppress(ok, "near-miss")]).unwrap());
    assert!(edited.text().starts_with("// reglet: ignore off-grid\npartial class"));
    assert!(edited.text().contains("    // reglet: ignore overlap, near-miss\n    private System"));
}

#[test]
fn locates_a_control_at_its_location_statement() {
    let document = parse_fixture(DESIGNER_FORM);
    let ok = find_component(&document, "ok").id;
    assert_eq!(document.get_node_line(ok), 10);
    assert_eq!(document.find_span(ok, NodePart::Position).unwrap().of(document.text()), "10, 20");
}
