unit search;

{$mode objfpc}{$H+}

interface

uses
  Classes, Controls, Forms, StdCtrls, ComCtrls;

type

  { TSearchForm }

  TSearchForm = class(TForm)
    Query: TEdit;
    Find: TButton;
    Options: TGroupBox;
    OpenNow: TCheckBox;
    Distance: TTrackBar;
    Clear: TButton;
    Status: TStatusBar;
  end;

implementation

{$R *.lfm}

end.
