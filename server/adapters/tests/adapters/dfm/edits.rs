use insta::assert_snapshot;
use reglet_layout::{Change, Component, Insertion, Name, Size};

use crate::support::{check_edit, create_component, create_set_rect, find_component, get_format};

const SETTINGS: &str = concat!(
    "//- Settings.dfm\n",
    include_str!("../../samples/dfm/Settings.dfm"),
    "//- Settings.pas\n",
    include_str!("../../samples/dfm/Settings.pas")
);
const SEARCH: &str = concat!(
    "//- search.lfm\n",
    include_str!("../../samples/dfm/search.lfm"),
    "//- search.pp\n",
    include_str!("../../samples/dfm/search.pp")
);

#[test]
fn set_rect_adds_an_omitted_zero_and_keeps_the_client_size_in_step() {
    assert_snapshot!(check_edit(SEARCH, |document| vec![
        create_set_rect(document, "Query", [0, 4, 280, 28]),
        create_set_rect(document, "Options", [8, 40, 360, 130]),
        create_set_rect(document, "Distance", [10, 68, 200, 40]),
    ]), @r#"
    @@ -10,2 +10,3 @@
       object Query: TEdit
    +    Top = 4
         Height = 28
    @@ -27,3 +28,3 @@
         Left = 8
    -    Height = 120
    +    Height = 130
         Top = 40
    @@ -31,3 +32,3 @@
         Caption = 'What''s included'
    -    ClientHeight = 100
    +    ClientHeight = 110
         ClientWidth = 356
    @@ -44,3 +45,3 @@
           Height = 40
    -      Top = 40
    +      Top = 50
           Width = 200
    "#);
}

#[test]
fn set_rect_completes_an_unplaced_control() {
    let fixture = "//- a.dfm\nobject F: TF\n  object Help: TButton\n  end\n  object B: TEdit Width = 1 Height = 1 end\nend\n";
    assert_snapshot!(check_edit(fixture, |document| vec![create_set_rect(document, "Help", [0, 8, 75, 25])]), @r#"
    @@ -2,2 +2,6 @@
       object Help: TButton
    +    Left = 0
    +    Top = 8
    +    Width = 75
    +    Height = 25
       end
    "#);
}

#[test]
fn refusals_name_their_cause() {
    let set_rect =
        |fixture, name| check_edit(fixture, |d| vec![create_set_rect(d, name, [1, 1, 9, 9])]);
    let insert = |name| {
        let button = create_component("button", "", "", [0, 0, 9, 9]);
        check_edit(SETTINGS, |document| {
            vec![Change::append(find_component(document, name), button)]
        })
    };
    let refusals = [
        set_rect(SETTINGS, "Buttons"),
        set_rect(SETTINGS, "lblHost"),
        set_rect(SETTINGS, "FilesPage"),
        set_rect(SEARCH, "Find"),
        insert("Pages"),
        insert("btnOK"),
    ];
    assert_snapshot!(refusals.join("\n"), @r#"
    refused: the x coordinate of `Buttons` is computed from its `Align`
    refused: the width of `lblHost` is computed from its `AutoSize`
    refused: the x coordinate of `FilesPage` is computed from its parent's layout
    refused: the x coordinate of `Find` is computed from its `AnchorSide` properties
    refused: a control cannot be inserted into `Pages`: its children are pages
    refused: a control cannot be inserted into `btnOK`: it is not a container
    "#);
}

#[test]
fn insertion_follows_the_naming_and_tab_order_and_declares_a_field() {
    assert_snapshot!(check_edit(SETTINGS, |document| {
        let button = create_component("button", "apply", "It's é & more", [8, 8, 75, 25]);
        let grid = create_component("table", "", "", [90, 8, 75, 25]);
        let panel = find_component(document, "Buttons");
        vec![Change::insert(panel.id, 1, button), Change::append(panel, grid)]
    }), @r#"
    @@ -132,2 +132,10 @@
         end
    +    object btnApply: TButton
    +      Left = 8
    +      Top = 8
    +      Width = 75
    +      Height = 25
    +      Caption = 'It'#39's '#233' && more'
    +      TabOrder = 1
    +    end
         object btnCancel: TButton
    @@ -139,3 +147,10 @@
           Caption = 'Cancel'
    -      TabOrder = 1
    +      TabOrder = 2
    +    end
    +    object TableStringGrid: TStringGrid
    +      Left = 90
    +      Top = 8
    +      Width = 75
    +      Height = 25
    +      TabOrder = 3
         end
    //- Settings.pas
    @@ -5,3 +5,3 @@
     uses
    -  Classes, Controls, Forms, StdCtrls, ComCtrls, ExtCtrls;
    +  Grids, Classes, Controls, Forms, StdCtrls, ComCtrls, ExtCtrls;
     
    @@ -25,2 +25,4 @@
         Timer: TTimer;
    +    btnApply: TButton;
    +    TableStringGrid: TStringGrid;
         procedure btnOKClick(Sender: TObject);
    "#);
}

#[test]
fn duplicate_takes_no_event_handler() {
    assert_snapshot!(check_edit(SETTINGS, |document| {
        let component = create_component("button", "", "Cancel", [8, 8, 75, 25]);
        let [parent, template] = ["Buttons", "btnOK"].map(|name| find_component(document, name).id);
        vec![Change::Insert(Box::new(Insertion { parent, index: 2, component, template: Some(template) }))]
    }), @r#"
    @@ -141,2 +141,11 @@
         end
    +    object btnCancel2: TButton
    +      Left = 8
    +      Top = 8
    +      Width = 75
    +      Height = 25
    +      Anchors = [akTop, akRight]
    +      Caption = 'Cancel'
    +      TabOrder = 2
    +    end
       end
    //- Settings.pas
    @@ -25,2 +25,3 @@
         Timer: TTimer;
    +    btnCancel2: TButton;
         procedure btnOKClick(Sender: TObject);
    "#);
}

#[test]
fn insertion_edits_a_header_or_leaves_a_note() {
    let form = "//- a.dfm\nobject F: TF\n  Width = 90\n  Height = 90\n  Caption = ''\nend\n";
    let header = "//- a.h\n#include <Vcl.Forms.hpp>\nclass TF : public TForm\n{\n__published:\t// Fields\npublic:\n};\n";
    let insert_label = |fixture: &str| {
        let label = create_component("label", "", "Name", [0, 0, 50, 13]);
        check_edit(fixture, |document| vec![Change::append(&document.screens()[0], label)])
    };
    assert_snapshot!(insert_label(&format!("{form}{header}")), @r#"
    @@ -4,2 +4,10 @@
       Caption = ''
    +  object NameLabel: TLabel
    +    Left = 0
    +    Top = 0
    +    Width = 50
    +    Height = 13
    +    AutoSize = False
    +    Caption = 'Name'
    +  end
     end
    //- a.h
    @@ -1 +1,2 @@
    +#include <Vcl.StdCtrls.hpp>
     #include <Vcl.Forms.hpp>
    @@ -4,2 +5,3 @@
     __published:	// Fields
    +	TLabel *NameLabel;
     public:
    "#);
    assert_snapshot!(insert_label(form).lines().last().unwrap(), @r#"note: declare the field `NameLabel`, of type `TLabel`, in `TF`"#);
}

#[test]
fn removal_takes_the_field_and_references() {
    assert_snapshot!(check_edit(SEARCH, |document| vec![Change::Remove(find_component(document, "Query").id)]), @r#"
    @@ -9,9 +9,3 @@
       LCLVersion = '2.2.6.0'
    -  object Query: TEdit
    -    Height = 28
    -    Width = 280
    -    TabOrder = 0
    -  end
       object Find: TButton
    -    AnchorSideLeft.Control = Query
         AnchorSideLeft.Side = asrBottom
    //- search.pp
    @@ -14,3 +14,2 @@
       TSearchForm = class(TForm)
    -    Query: TEdit;
         Find: TButton;
    "#);
}

#[test]
fn export_writes_a_form_and_its_unit() {
    let children = vec![create_component("input", "email", "you@example.com", [8, 8, 200, 21])];
    let screen = Component::new_screen(Name::new("sign-in"), Size::from_units(320, 240), children);
    let files = get_format("dfm").export(&screen).unwrap().into_iter();
    let files = files
        .map(|file| format!("//- {}\n{}", file.file_name, String::from_utf8(file.bytes).unwrap()));
    assert_snapshot!(String::from_iter(files).replace('\r', ""), @r#"
    //- SignInUnit.dfm
    object SignInForm: TSignInForm
      Left = 0
      Top = 0
      Caption = 'sign-in'
      ClientHeight = 240
      ClientWidth = 320
      object EmailEdit: TEdit
        Left = 8
        Top = 8
        Width = 200
        Height = 21
        TextHint = 'you@example.com'
        TabOrder = 0
      end
    end
    //- SignInUnit.pas
    unit SignInUnit;

    interface

    uses
      Classes, Controls, Forms, StdCtrls;

    type
      TSignInForm = class(TForm)
        EmailEdit: TEdit;
      end;

    var
      SignInForm: TSignInForm;

    implementation

    {$R *.dfm}

    end.
    "#);
}
