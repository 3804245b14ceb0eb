object SettingsForm: TSettingsForm
  Left = 312
  Top = 140
  ActiveControl = edtHost
  Caption = 'Backup settings'
  ClientHeight = 330
  ClientWidth = 420
  Font.Height = -11
  Font.Name = 'Tahoma'
  Font.Style = []
  Icon.Data = {
    0000010001001010100001000400280100001600000028000000100000002000
    0000}
  TextHeight = 13
  object Pages: TPageControl
    Left = 8
    Top = 8
    Width = 404
    Height = 250
    ActivePage = ServerPage
    TabOrder = 0
    object ServerPage: TTabSheet
      Caption = 'Server'
      object Outline: TBevel
        Left = 4
        Top = 4
        Width = 380
        Height = 80
        Shape = bsFrame
      end
      object lblHost: TLabel
        Left = 16
        Top = 20
        Width = 26
        Height = 13
        Caption = '&Host:'
        FocusControl = edtHost
      end
      object lblPort: TLabel
        Left = 16
        Top = 52
        Width = 120
        Height = 13
        AutoSize = False
        Caption = '&Port:'
      end
      object edtHost: TEdit
        Left = 80
        Top = 16
        Width = 200
        Height = 21
        TabOrder = 0
        TextHint = 'Server'#39's name'
      end
      object edtPort: TEdit
        Left = 80
        Top = 48
        Width = 60
        Height = 21
        TabOrder = 1
        Text = '22'
      end
      object PortUpDown: TUpDown
        Left = 124
        Top = 48
        Width = 16
        Height = 21
        Associate = edtPort
        TabOrder = 2
      end
    end
    object FilesPage: TTabSheet
      Caption = 'Files'
      ExplicitLeft = 0
      ExplicitWidth = 0
      object Files: TListView
        Left = 8
        Top = 8
        Width = 300
        Height = 150
        Columns = <
          item
            Caption = 'Name'
            Width = 200
          end
          item
          end>
        TabOrder = 1
      end
      object Schedule: TComboBox
        Left = 8
        Top = 170
        Width = 145
        Height = 21
        TabOrder = 0
        Items.Strings = (
          'Daily'
          'Weekly, at the end ' +
            'of the week')
      end
    end
  end
  object Compress: TCheckBox
    Left = 8
    Top = 266
    Width = 300
    Height = 17
    Caption = 'Compress ('#22311#32302')'
    TabOrder = 1
  end
  object Buttons: TPanel
    Left = 0
    Top = 289
    Width = 420
    Height = 41
    Align = alBottom
    TabOrder = 2
    ExplicitTop = 200
    DesignSize = (
      420
      41)
    object btnOK: TButton
      Left = 256
      Top = 8
      Width = 75
      Height = 25
      Anchors = [akTop, akRight]
      Caption = 'OK'
      Default = True
      TabOrder = 0
      OnClick = btnOKClick
    end
    object btnCancel: TButton
      Left = 337
      Top = 8
      Width = 75
      Height = 25
      Anchors = [akTop, akRight]
      Caption = 'Cancel'
      TabOrder = 1
    end
  end
  object Timer: TTimer
    Left = 24
    Top = 24
  end
end
