use insta::assert_snapshot;

use crate::support::{check, find_component, format_model, parse_files, parse_fixture};

#[test]
fn pages_collections_and_non_visual_components() {
    let text = include_str!("../../samples/dfm/Settings.dfm");
    assert_snapshot!(check(&format!("//- Settings.dfm\n{text}")), @r#"
    screen SettingsForm "Backup settings" 420x330
      tabs Pages 404x250 at 8,8
        panel ServerPage "Server" 400x228 at 2,20 computed(xywh)
          separator Outline 380x80 at 4,4 overlay
          label lblHost "Host:" 26x13 at 16,20 computed(wh)
          label lblPort "Port:" 120x13 at 16,52
          input edtHost "Server's name" 200x21 at 80,16
          input edtPort 60x21 at 80,48
          spinner PortUpDown 16x21 at 124,48
        panel FilesPage "Files" 400x228 at 2,20 hidden computed(xywh)
          combobox Schedule 145x21 at 8,170 computed(h)
          list Files 300x150 at 8,8
      checkbox Compress "Compress (圧縮)" 300x17 at 8,266
      panel Buttons 420x41 at 0,289 computed(xywh)
        button btnOK "OK" 75x25 at 256,8
        button btnCancel "Cancel" 75x25 at 337,8
    "#);
}

#[test]
fn lazarus_anchors_auto_size_and_client_area() {
    let text = include_str!("../../samples/dfm/search.lfm");
    assert_snapshot!(check(&format!("//- search.lfm\n{text}")), @r#"
    screen SearchForm "Café search" 380x260
      input Query 280x28 at 0,0 computed(h)
      button Find "Find" 80x28 at 288,0 computed(x)
      group Options "What's included" 360x120 at 8,40
        checkbox OpenNow "Open now" 90x23 at 10,18 computed(wh)
        slider Distance 200x40 at 10,58
      button Clear "Clear" 80x28 at 288,180
      statusbar Status 380x22 at 0,238 computed(xywh)
    "#);
}

#[test]
fn ansi_form_with_outer_size_background_and_unplaced_control() {
    let bytes = include_bytes!("../../samples/dfm/About.dfm").to_vec();
    assert_snapshot!(format_model(&parse_files(vec![("About.DFM", bytes)])), @r#"
    screen AboutBox "À propos" 308x187
      shape Banner 300x60 at 0,0
      label Product "Éditeur de plans" 80x13 at 16,20 computed(wh)
      button CloseButton "Fermer" 75x25 at 210,120
      button HelpButton "Aide"
    "#);
}

#[test]
fn group_box_contents_start_below_its_caption() {
    let form = "object F: TF object G: TGroupBox Width = 90 Height = 90 ClientWidth = 86 ClientHeight = 70 end end";
    for (file_name, expected) in [("a.dfm", "2,15"), ("a.lfm", "2,18")] {
        let document = parse_fixture(&format!("//- {file_name}\n{form}"));
        assert_eq!(find_component(&document, "G").content_origin.to_string(), expected);
    }
}

#[test]
fn string_escapes() {
    assert_snapshot!(check("
        //- a.dfm
        object F: TF Width = 90 Height = 90 Caption = 'Q&A'
          object A: TButton Width = 9 Height = 9 Caption = 'It''s '#$41#39 + '&B && '#55357#56832 end
          object B: TButton Left = $10 width = 9 HEIGHT = 9 Action = Save end
          object Actions: TActionList object Save: TAction Caption = '&Save' end end
        end"), @r#"
    screen F "Q&A" 90x90
      button A "It's A'B & 😀" 9x9 at 0,0
      button B "Save" 9x9 at 16,0
    "#);
    assert_snapshot!(check("
        //- a.lfm
        object F: TF Width = 90 Height = 90 Caption = 'Caf'#195#169 end"), @r#"screen F "Café" 90x90"#);
}

#[test]
fn only_covered_content_is_an_overlap() {
    assert_snapshot!(check("
        //- a.dfm
        object F: TF ClientWidth = 400 ClientHeight = 300
          object Long: TLabel Width = 200 Height = 13 AutoSize = False Caption = 'Name of the server' end
          object OnText: TEdit Left = 40 Width = 60 Height = 21 TabOrder = 0 end
          object PastText: TEdit Left = 120 Width = 60 Height = 21 TabOrder = 1 end
          object SharesBorder: TButton Left = 177 Width = 21 Height = 21 TabOrder = 2 end
          object Hidden: TButton Left = 120 Width = 60 Height = 21 TabOrder = 3 Visible = False end
          object Caption: TLabel Top = 50 Width = 60 Height = 13 Caption = 'Covered' end
          object Filled: TShape Top = 40 Width = 90 Height = 30 end
          object Outline: TShape Top = 38 Width = 94 Height = 34 Brush.Style = bsClear end
          object Card: TPanel Top = 100 Width = 200 Height = 60 TabOrder = 4
            object Inside: TButton Width = 50 Height = 25 TabOrder = 0 end
          end
          object OnEmptyPart: TButton Left = 100 Top = 110 Width = 50 Height = 25 TabOrder = 5 end
          object OnContent: TButton Left = 20 Top = 110 Width = 50 Height = 25 TabOrder = 6 end
        end"), @r#"
    screen F 400x300
      label Long "Name of the server" 200x13 at 0,0
      input OnText 60x21 at 40,0
      input PastText 60x21 at 120,0
      button SharesBorder 21x21 at 177,0
      button Hidden 60x21 at 120,0 hidden
      label Caption "Covered" 60x13 at 0,50 computed(wh)
      shape Filled 90x30 at 0,40
      shape Outline 94x34 at 0,38
      panel Card 200x60 at 0,100
        button Inside 50x25 at 0,0
      button OnEmptyPart 50x25 at 100,110
      button OnContent 50x25 at 20,110
    overlap: Caption and Filled
    overlap: Card and OnContent
    overlap: Long and OnText
    "#);
}

#[test]
fn control_on_a_page_control_overlaps_only_the_active_page_contents() {
    let model = check("
        //- a.dfm
        object F: TF ClientWidth = 400 ClientHeight = 300
          object Pages: TPageControl Width = 400 Height = 300 TabOrder = 0
            object First: TTabSheet Caption = 'First' object Notes: TMemo Width = 99 Height = 99 end end
          end
          object Beside: TButton Left = 200 Top = 50 Width = 75 Height = 25 TabOrder = 1 end
          object Above: TButton Left = 20 Top = 50 Width = 75 Height = 25 TabOrder = 2 end
        end");
    assert!(model.ends_with("at 20,50\noverlap: Pages and Above\n"), "{model}");
}

#[test]
fn splitters_and_leaders_have_no_content() {
    let model = check(
        "
        //- a.dfm
        object F: TF ClientWidth = 400 ClientHeight = 300
          object Leader: TLabel Width = 200 Height = 13 Caption = '............' end
          object Name: TLabel Width = 40 Height = 13 Caption = 'Name' end
          object Notes: TMemo Top = 20 Width = 200 Height = 200 TabOrder = 0 end
          object Edge: TSplitter Left = 188 Width = 12 Height = 400 Align = alNone end
        end",
    );
    assert!(model.ends_with("separator Edge 12x400 at 188,0 overlay\n"), "{model}");
}

#[test]
fn stale_anchored_position_is_no_violation() {
    let model = check(
        "
        //- a.lfm
        object F: TF ClientWidth = 200 ClientHeight = 100
          object First: TButton AnchorSideTop.Control = Owner Top = 80 Width = 75 Height = 25 end
          object Stale: TButton AnchorSideTop.Control = First Top = 90 Width = 75 Height = 25 end
          object Copy: TButton AnchorSideTop.Control = First Top = 90 Width = 75 Height = 25 end
          object Wide: TButton AnchorSideTop.Control = Owner Left = 150 Width = 75 Height = 25 end
        end",
    );
    assert!(
        model.ends_with("computed(y)\nout-of-canvas: Wide\noverlap: Stale and Copy\n"),
        "{model}"
    );
}

#[test]
fn only_clipped_content_is_out_of_canvas() {
    assert_snapshot!(check("
        //- a.dfm
        object F: TF Width = 300 Height = 300 ClientWidth = 200 ClientHeight = 200
          object PastClient: TButton Left = 180 Width = 75 Height = 25 end
          object Stale: TPanel Top = 170 Width = 500 Height = 41 Align = alBottom end
          object Box: TScrollBox Top = 30 Width = 100 Height = 50
            object Scrolled: TButton Top = 400 Width = 75 Height = 25 end
          end
          object Row: TPanel Top = 90 Width = 250 Height = 30 BevelOuter = bvNone
            object Fits: TButton Width = 75 Height = 25 end
          end
          object Icons: TImageList Left = 500 Width = 16 Height = 16 end
          object Details: TPanel Width = 200 Height = 9 Align = alClient Visible = False
            object Later: TButton Top = 50 Width = 75 Height = 25 end
          end
        end"), @r#"
    screen F 200x200
      button PastClient 75x25 at 180,0
      panel Stale 500x41 at 0,170 computed(xywh)
      panel Box 100x50 at 0,30 scroll scroll-x
        button Scrolled 75x25 at 0,400
      panel Row 250x30 at 0,90
        button Fits 75x25 at 0,0
      panel Details 200x9 at 0,0 hidden computed(xywh)
        button Later 75x25 at 0,50
    out-of-canvas: PastClient
    "#);
}

#[test]
fn code_that_toggles_or_moves_a_control_explains_its_overlap() {
    let form = "
        object F: TF ClientWidth = 400 ClientHeight = 300
          object A1: TEdit Width = 60 Height = 21 end
          object A2: TEdit Width = 60 Height = 21 end
          object B1: TEdit Top = 30 Width = 60 Height = 21 end
          object B2: TEdit Top = 30 Width = 60 Height = 21 end
          object C1: TEdit Top = 60 Width = 60 Height = 21 end
          object C2: TEdit Top = 60 Width = 60 Height = 21 end
          object D: TEdit Top = 900 Width = 60 Height = 21 end
        end";
    let pascal = "//- a.pas\na2.Visible := X; D.Top := 0; Place([C1, C2]);\n\
        B1.Hide; if B2.Visible = X then { B2.Hide } Log('B2.Hide');";
    let cpp = "//- a.cpp\nA2->Visible=x; D->Top=0; TEdit *all[]={C1,C2};\n\
        B1->Hide(); if (B2->Visible==x) /* B2->Hide() */ log(\"B2->Hide\");";
    for code in [pascal, cpp] {
        let model = check(&format!("//- a.dfm{form}\n{code}"));
        assert!(model.ends_with("0,900\noverlap: B1 and B2\n"), "{model}");
    }
}

const DERIVED: &str = "
    //- Derived.dfm
    inherited Derived: TDerived
      inherited Bar: TPanel
        object OnClose: TButton Left = 10 Top = 5 Width = 75 Height = 25 TabOrder = 1 end
      end
      inherited Title: TEdit Top = 8 end
      inline Address: TAddressFrame Top = 40
        inherited Street: TEdit Width = 500 end
      end
    end
";

#[test]
fn ancestors_and_frames_are_found_through_the_unit() {
    assert_snapshot!(check(&format!("{DERIVED}
    //- Derived.pas
    uses Forms, Middle, {{ Old, }} Frames; type TDerived = class(TMiddle) end;
    //- Middle.dfm
    inherited Middle: TMiddle ClientWidth = 320 end
    //- Middle.pas
    uses Dialog; type TMiddle = class(TBase) end;
    //- dialog.dfm
    object Base: TBase ClientWidth = 100 ClientHeight = 200
      object Bar: TPanel Top = 160 Width = 320 Height = 40 Align = alBottom
        object Close: TButton Left = 8 Top = 8 Width = 75 Height = 25 TabOrder = 0 end
      end
      object Title: TEdit Left = 8 Top = 99 Width = 200 Height = 21 end
    end
    //- Frames.dfm
    object AddressFrame: TAddressFrame Width = 300 Height = 60
      object Street: TEdit Left = 8 Width = 200 Height = 21 end
    end")), @r#"
    screen Derived 320x200
      panel Bar 320x40 at 0,160 computed(xywh)
        button Close 75x25 at 8,8 computed(xywh)
        button OnClose 75x25 at 10,5
      input Title 200x21 at 8,8
      panel Address 300x60 at 0,40
        input Street 500x21 at 8,0
    out-of-canvas: Street
    overlap: Close and OnClose
    "#);
}

#[test]
fn missing_or_cyclic_ancestor_leaves_inherited_controls_out() {
    let model = check(DERIVED);
    assert_snapshot!(model, @r#"
    screen Derived 85x30 computed(xywh) scroll scroll-x
      panel Bar 85x30 at 0,0 hidden computed(xywh) scroll scroll-x
        button OnClose 75x25 at 10,5
    "#);
    let cycle = "    //- Derived.pas\n    uses Derived; type TDerived = class(TDerived) end;";
    assert_eq!(check(&format!("{DERIVED}{cycle}")), model);
}
