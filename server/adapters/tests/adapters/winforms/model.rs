use insta::assert_snapshot;

use super::{LOCALIZABLE_FORM, create_form, declare_controls};
use crate::support::check;

fn check_controls(table: &str) -> String {
    check(&create_form(&declare_controls(table)))
}

#[test]
fn reads_qualified_short_and_initializer_syntax() {
    let statements = r#"
        this.a = new System.Windows.Forms.Button();
        this.a.Location = new System.Drawing.Point(1, /* y */ 2);
        this.a.Size = new System.Drawing.Size(75, 23);
        this.a.Text = "R&&D \"&1\"\r\n" + @"C:\" + "\u00e9\uD83C\uDF31";
        // this.a.Location = new System.Drawing.Point(9, 9);
        var b = new CheckBox { Location = new(1, 40), Size = new(80, 20), Text = "a, b" };
        Controls.AddRange([this.a, b]);"#;
    assert_snapshot!(check(&create_form(statements)), @r#"
    screen Main 300x200
      button a "R&D \"1\" C:\\é🌱" 75x23 at 1,2
      checkbox b "a, b" 80x20 at 1,40
    "#);
}

#[test]
fn reads_geometry_from_the_resx() {
    assert_snapshot!(check(LOCALIZABLE_FORM), @r#"
    screen Main 300x200
      button ok "Save <all>" 75x23 at 10,20
    "#);
}

#[test]
fn finds_a_resx_whose_name_differs_in_case() {
    assert_eq!(check(&LOCALIZABLE_FORM.replace("Main.resx", "main.resX")), check(LOCALIZABLE_FORM));
}

#[test]
fn orders_children_by_tab_index_then_z_order() {
    assert_snapshot!(check_controls("
        c Button 0 0 50 20 TabIndex=2
        a SmartListViewEx 0 30 50 20 TabIndex=1
        b Gauge 0 60 50 20 TabIndex=1"), @r"
    screen Main 300x200
      list a 50x20 at 0,30
      custom b 50x20 at 0,60
      button c 50x20 at 0,0
    ");
}

#[test]
fn marks_computed_fields() {
    assert_snapshot!(check_controls("
        bar Panel 0 0 300 20 Dock=DockStyle.Top
        caption Label 0 30 40 13 AutoSize=true
        line TextBox 0 50 90 20
        lines TextBox 100 50 90 40 Multiline=true Anchor=AnchorStyles.Right
        flow FlowLayoutPanel 0 100 200 40
        flow/item Button 3 3 75 23"), @r"
    screen Main 300x200
      panel bar 300x20 at 0,0 computed(xywh)
      label caption 40x13 at 0,30 computed(wh)
      input line 90x20 at 0,50 computed(h)
      textarea lines 90x40 at 100,50
      panel flow 200x40 at 0,100
        button item 75x23 at 3,3 computed(xywh)
    ");
}

#[test]
fn hides_later_tab_pages_and_invisible_controls() {
    assert_snapshot!(check_controls("
        tabs TabControl 0 0 300 200
        tabs/first TabPage 4 22 292 174 TabIndex=1
        tabs/second TabPage 4 22 292 174 TabIndex=0
        second/a Button 0 0 75 23
        second/b Button 10 0 75 23
        second/c Button 20 0 75 23 Visible=false"), @r"
    screen Main 300x200
      tabs tabs 300x200 at 0,0
        panel first 292x174 at 4,22 computed(xywh)
        panel second 292x174 at 4,22 hidden computed(xywh)
          button a 75x23 at 0,0
          button b 75x23 at 10,0
          button c 75x23 at 20,0 hidden
    overlap: a and b
    ");
}

#[test]
fn computes_the_panels_of_a_split_container() {
    assert_snapshot!(check_controls("
        split SplitContainer 0 0 300 200 Orientation=Orientation.Horizontal SplitterDistance=120
        split.Panel2/ok Button 0 70 75 23"), @r"
    screen Main 300x200
      panel split 300x200 at 0,0
        panel Panel1 300x120 at 0,0 computed(xywh)
        panel Panel2 300x76 at 0,124 computed(xywh)
          button ok 75x23 at 0,70
    out-of-canvas: ok
    ");
}

#[test]
fn opens_the_edges_of_scrolling_and_auto_sized_containers() {
    assert_snapshot!(check_controls("
        scrolling Panel 0 0 100 100 AutoScroll=true
        scrolling/below Button 0 300 75 23
        scrolling/left Button -30 0 75 23
        growing GroupBox 100 0 100 100 AutoSize=true
        growing/wide Button 0 20 175 23"), @r"
    screen Main 300x200
      panel scrolling 100x100 at 0,0 scroll scroll-x
        button below 75x23 at 0,300
        button left 75x23 at -30,0
      group growing 100x100 at 100,0 computed(wh) scroll scroll-x
        button wide 175x23 at 0,20
    out-of-canvas: left
    ");
}

#[test]
fn leaves_out_controls_with_unknown_geometry() {
    assert_snapshot!(check_controls("
        expression Button margin+1 0 75 23
        moved Button 0 0 75 23 Left=other.Right
        known Button 0 0 75 23"), @r"
    screen Main 300x200
      button known 75x23 at 0,0
    ");
}

#[test]
fn makes_a_screen_of_an_inherited_container() {
    let statements = "this.baseOk.Location = new Point(0, 0);\n\
        this.Controls.SetChildIndex(this.baseOk, 0);\n";
    let controls = declare_controls("content/a Button 10 10 75 23\ncontent/b Button 20 10 75 23");
    assert_snapshot!(check(&create_form(&format!("{statements}{controls}"))), @r"
    screen Main 300x200
    screen Main-content 95x33 computed(wh) scroll scroll-x
      button a 75x23 at 10,10
      button b 75x23 at 20,10
    overlap: a and b
    ");
}

#[test]
fn applies_the_defaults_that_the_first_designer_omits() {
    let statements = r#"
        ok = new Button();
        ok.TabIndex = 0;
        far = new Label();
        far.Location = ((System.Drawing.Point)(resources.GetObject("far.Location")));
        far.Size = ((System.Drawing.Size)(resources.GetObject("far.Size")));
        Controls.AddRange(new Control[] { ok, far });"#;
    let resx = r#"<root><data name="far.Location"><value>0, 50</value></data>
        <data name="far.Size"><value>40, 16</value></data></root>"#;
    let form = create_form(statements).replace("partial ", "");
    assert_snapshot!(check(&format!("{form}//- Main.resx\n{resx}")), @r"
    screen Main 300x200
      button ok 75x23 at 0,0
      label far 40x16 at 0,50
    ");
}

#[test]
fn reads_one_branch_of_each_conditional_directive() {
    let [a, b, c] =
        ["a", "b", "c"].map(|name| declare_controls(&format!("{name} Button 0 0 75 23")));
    let statements = format!("#if false\n{a}#elif DEBUG\n{b}#else\n{c}#endif");
    assert_snapshot!(check(&create_form(&statements)), @r"
    screen Main 300x200
      button b 75x23 at 0,0
    ");
}
