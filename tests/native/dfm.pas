{ Converts each form file on the command line to binary, as the compiler does. Fails on an error. }
program Load;

{$mode objfpc}{$H+}

uses
  Classes, SysUtils;

var
  Index: Integer;
  Source: TFileStream;
  Binary: TMemoryStream;

begin
  if ParamCount = 0 then
    raise Exception.Create('expected a form file');
  for Index := 1 to ParamCount do
  begin
    WriteLn(ParamStr(Index));
    Source := TFileStream.Create(ParamStr(Index), fmOpenRead);
    Binary := TMemoryStream.Create;
    ObjectTextToBinary(Source, Binary);
    Binary.Free;
    Source.Free;
  end;
end.
