inherited CloudSettingsForm: TCloudSettingsForm
  Caption = 'Cloud backup'
  ClientWidth = 560
  inherited Buttons: TPanel
    Width = 560
    inherited btnOK: TButton
      Left = 396
    end
    inherited btnCancel: TButton
      Left = 477
    end
    object btnTest: TButton [2]
      Left = 8
      Top = 8
      Width = 75
      Height = 25
      Caption = 'Test'
      TabOrder = 2
    end
  end
  object Regions: TListBox
    Left = 420
    Top = 8
    Width = 132
    Height = 250
    TabOrder = 3
  end
end
