unit Settings;

interface

uses
  Classes, Controls, Forms, StdCtrls, ComCtrls, ExtCtrls;

type
  TSettingsForm = class(TForm)
    Pages: TPageControl;
    ServerPage: TTabSheet;
    Outline: TBevel;
    lblHost: TLabel;
    lblPort: TLabel;
    edtHost: TEdit;
    edtPort: TEdit;
    PortUpDown: TUpDown;
    FilesPage: TTabSheet;
    Files: TListView;
    Schedule: TComboBox;
    Compress: TCheckBox;
    Buttons: TPanel;
    btnOK: TButton;
    btnCancel: TButton;
    Timer: TTimer;
    procedure btnOKClick(Sender: TObject);
  end;

implementation

{$R *.dfm}

procedure TSettingsForm.btnOKClick(Sender: TObject);
begin
  Close;
end;

end.
