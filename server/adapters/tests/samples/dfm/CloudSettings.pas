unit CloudSettings;

interface

uses
  Classes, Controls, Forms, StdCtrls, Settings;

type
  TCloudSettingsForm = class(TSettingsForm)
    btnTest: TButton;
    Regions: TListBox;
  end;

implementation

{$R *.dfm}

end.
