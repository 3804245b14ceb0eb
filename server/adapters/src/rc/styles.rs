//! The constants of `winuser.h` and `commctrl.h` that affect what a control is or paints.

macro_rules! define_constants {
    ($($name:ident = $value:expr),* $(,)?) => {
        $(pub const $name: u32 = $value;)*

        pub fn find_constant(name: &str) -> Option<u32> {
            match name {
                $(stringify!($name) => Some($name),)*
                _ => None,
            }
        }
    };
}

define_constants! {
    WS_HSCROLL = 0x10_0000, WS_VSCROLL = 0x20_0000, WS_BORDER = 0x80_0000,
    WS_VISIBLE = 0x1000_0000, WS_CHILD = 0x4000_0000,

    WS_EX_DLGMODALFRAME = 0x1, WS_EX_CLIENTEDGE = 0x200, WS_EX_RIGHT = 0x1000,
    WS_EX_STATICEDGE = 0x2_0000,

    BS_DEFPUSHBUTTON = 0x1, BS_CHECKBOX = 0x2, BS_AUTOCHECKBOX = 0x3, BS_RADIOBUTTON = 0x4,
    BS_3STATE = 0x5, BS_AUTO3STATE = 0x6, BS_GROUPBOX = 0x7, BS_USERBUTTON = 0x8,
    BS_AUTORADIOBUTTON = 0x9, BS_PUSHBOX = 0xa, BS_OWNERDRAW = 0xb, BS_TYPEMASK = 0xf,
    BS_LEFTTEXT = 0x20, BS_RIGHTBUTTON = 0x20, BS_ICON = 0x40, BS_BITMAP = 0x80,
    BS_LEFT = 0x100, BS_RIGHT = 0x200, BS_CENTER = 0x300,
    BS_TOP = 0x400, BS_BOTTOM = 0x800, BS_VCENTER = 0xc00,
    BS_PUSHLIKE = 0x1000, BS_MULTILINE = 0x2000,

    SS_LEFT = 0x0, SS_CENTER = 0x1, SS_RIGHT = 0x2, SS_ICON = 0x3,
    SS_BLACKRECT = 0x4, SS_GRAYRECT = 0x5, SS_WHITERECT = 0x6,
    SS_BLACKFRAME = 0x7, SS_GRAYFRAME = 0x8, SS_WHITEFRAME = 0x9, SS_USERITEM = 0xa,
    SS_SIMPLE = 0xb, SS_LEFTNOWORDWRAP = 0xc, SS_OWNERDRAW = 0xd, SS_BITMAP = 0xe,
    SS_ENHMETAFILE = 0xf, SS_ETCHEDHORZ = 0x10, SS_ETCHEDVERT = 0x11, SS_ETCHEDFRAME = 0x12,
    SS_TYPEMASK = 0x1f, SS_NOPREFIX = 0x80, SS_REALSIZECONTROL = 0x40, SS_CENTERIMAGE = 0x200, SS_SUNKEN = 0x1000,
    SS_ENDELLIPSIS = 0x4000, SS_PATHELLIPSIS = 0x8000, SS_WORDELLIPSIS = 0xc000,

    ES_MULTILINE = 0x4,
    CBS_SIMPLE = 0x1, CBS_DROPDOWN = 0x2, CBS_DROPDOWNLIST = 0x3,
    UDS_ALIGNRIGHT = 0x4, UDS_ALIGNLEFT = 0x8, UDS_AUTOBUDDY = 0x10,
    SBS_SIZEBOX = 0x8, SBS_SIZEGRIP = 0x10,
    LBS_OWNERDRAWFIXED = 0x10, LBS_OWNERDRAWVARIABLE = 0x20, LBS_NOINTEGRALHEIGHT = 0x100,
    LWS_RIGHT = 0x20,
}
