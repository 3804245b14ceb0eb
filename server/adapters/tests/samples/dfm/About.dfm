object AboutBox: TAboutBox
  Left = 200
  Top = 100
  Width = 308
  Height = 187
  Caption = 'À propos'
  object Banner: TShape
    Left = 0
    Top = 0
    Width = 300
    Height = 60
  end
  object Product: TLabel
    Left = 16
    Top = 20
    Width = 80
    Height = 13
    Caption = 'Éditeur de plans'
  end
  object CloseButton: TButton
    Left = 210
    Top = 120
    Width = 75
    Height = 25
    Caption = 'Fermer'
    TabOrder = 0
  end
  object HelpButton: TButton
    Caption = 'Aide'
    TabOrder = 1
  end
end
