//! The widget classes of Qt, PyDM and caQtDM.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// How a class is painted, and how it places its children.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Label,
    /// caQtDM's label, whose font scales to its box.
    ScaledLabel,
    /// Text from a process variable.
    Value,
    Button,
    Toggle,
    Control,
    /// A plot or indicator.
    Backdrop,
    Shape,
    Line,
    /// Another file, or a widget that paints an unknown part of its box.
    External,
    /// Its children have coordinates, unless it has a layout.
    Container,
    GroupBox,
    MainWindow,
    Tabs,
    Stack,
    /// Its pages scroll.
    ScrollArea,
    /// It places its children, or belongs to a main window's frame.
    Managed,
}

#[derive(Clone, Copy)]
pub(super) struct WidgetClass {
    pub kind: &'static str,
    pub role: Role,
}

/// The kind, the role, and the names of the classes.
const ROWS: &[(&str, Role, &str)] = &[
    ("label", Role::Label, "QLabel"),
    ("label", Role::ScaledLabel, "caLabel"),
    ("text-update", Role::Value, "PyDMLabel caLineEdit"),
    ("button", Role::Button, "QPushButton QToolButton QCommandLinkButton PyDMPushButton"),
    ("button", Role::Button, "PyDMRelatedDisplayButton PyDMShellCommand"),
    ("button", Role::Button, "caMessageButton caRelatedDisplay caShellCommand caScriptButton"),
    ("buttons", Role::External, "QDialogButtonBox"),
    ("checkbox", Role::Toggle, "QCheckBox PyDMCheckbox caToggleButton"),
    ("radio", Role::Toggle, "QRadioButton"),
    ("input", Role::Control, "QLineEdit QKeySequenceEdit PyDMLineEdit caTextEntry"),
    ("textarea", Role::Control, "QTextEdit QPlainTextEdit QTextBrowser"),
    ("combobox", Role::Control, "QComboBox QFontComboBox PyDMEnumComboBox caMenu"),
    ("choice", Role::Control, "PyDMEnumButton caChoice"),
    ("spinner", Role::Control, "QSpinBox QDoubleSpinBox PyDMSpinbox caSpinbox caNumeric"),
    ("datepicker", Role::Control, "QDateEdit QTimeEdit QDateTimeEdit"),
    ("slider", Role::External, "QSlider QDial PyDMSlider caSlider"),
    ("scrollbar", Role::Control, "QScrollBar"),
    ("list", Role::Control, "QListWidget QListView"),
    ("tree", Role::Control, "QTreeWidget QTreeView"),
    ("table", Role::Control, "QTableWidget QTableView caTable"),
    ("calendar", Role::Control, "QCalendarWidget"),
    ("progress", Role::Backdrop, "QProgressBar caThermo"),
    ("readout", Role::External, "QLCDNumber"),
    ("led", Role::Backdrop, "PyDMByteIndicator PyDMMultiStateIndicator caLed caByte"),
    ("chart", Role::Backdrop, "PyDMTimePlot PyDMWaveformPlot PyDMScatterPlot PyDMImageView"),
    ("chart", Role::Backdrop, "caCartesianPlot caStripPlot caCamera"),
    ("view", Role::Backdrop, "QGraphicsView QOpenGLWidget QQuickWidget QWebEngineView"),
    ("rectangle", Role::Shape, "PyDMDrawingRectangle caGraphics"),
    ("ellipse", Role::Shape, "PyDMDrawingCircle PyDMDrawingEllipse"),
    ("separator", Role::Line, "Line"),
    ("line", Role::Line, "PyDMDrawingLine PyDMDrawingPolyline caPolyLine"),
    ("shape", Role::Line, "PyDMDrawingArc PyDMDrawingPie PyDMDrawingChord PyDMDrawingTriangle"),
    ("shape", Role::Line, "PyDMDrawingPolygon PyDMDrawingIrregularPolygon"),
    ("picture", Role::Line, "PyDMDrawingImage caImage"),
    ("embedded", Role::External, "PyDMEmbeddedDisplay PyDMTemplateRepeater caInclude"),
    ("panel", Role::Container, "QWidget QFrame QDialog QWizardPage PyDMFrame caFrame"),
    ("group", Role::GroupBox, "QGroupBox"),
    ("panel", Role::MainWindow, "QMainWindow"),
    ("tabs", Role::Tabs, "QTabWidget PyDMTabWidget"),
    ("stack", Role::Stack, "QStackedWidget"),
    ("panel", Role::ScrollArea, "QScrollArea"),
    ("accordion", Role::ScrollArea, "QToolBox"),
    ("panel", Role::Managed, "QSplitter QDockWidget QMdiArea QWizard"),
    ("toolbar", Role::Managed, "QMenuBar QMenu QToolBar QStatusBar"),
];

static CLASSES: LazyLock<FxHashMap<&str, WidgetClass>> = LazyLock::new(|| {
    let rows = ROWS.iter().flat_map(|&(kind, role, names)| {
        names.split(' ').map(move |name| (name, WidgetClass { kind, role }))
    });
    rows.collect()
});

impl WidgetClass {
    pub const CUSTOM: Self = Self { kind: "custom", role: Role::External };

    pub fn find(name: &str) -> Option<Self> {
        CLASSES.get(name).copied()
    }

    /// The property that holds the displayed text.
    pub fn get_text_property(self) -> Option<&'static str> {
        match self.role {
            Role::Label | Role::ScaledLabel | Role::Button | Role::Toggle => Some("text"),
            Role::GroupBox => Some("title"),
            _ => {
                matches!(self.kind, "input" | "textarea" | "combobox").then_some("placeholderText")
            }
        }
    }

    /// Whether `&` marks an access key in its text, as it does in a label only if that has a buddy.
    pub fn has_access_key(self) -> bool {
        matches!(self.role, Role::Button | Role::Toggle | Role::GroupBox)
    }

    pub fn accepts_focus(self) -> bool {
        matches!(self.role, Role::Button | Role::Toggle | Role::Control) || self.kind == "slider"
    }
}
