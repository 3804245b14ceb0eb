//! The type synonyms, in lower case and without separators.

/// Widgets of one category can substitute for each other in a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WidgetCategory {
    Text,
    Input,
    Button,
    Toggle,
    Media,
    Collection,
    Container,
    Bar,
    Chart,
    /// Displays one value or state.
    Indicator,
    /// A decoration, such as a divider or an ellipse.
    Shape,
    /// Intended to cover its siblings.
    Floating,
}

/// The first word of a row is the widget's canonical name.
pub(super) struct Row {
    pub widget: WidgetKind,
    pub category: WidgetCategory,
    /// Words that identify the widget even in a layer name.
    pub unambiguous_words: &'static str,
    /// Words that identify it only as a component's type.
    pub type_words: &'static str,
}

macro_rules! define_widgets {
    ($($category:ident { $($widget:ident: $unambiguous_words:literal, $type_words:literal;)* })*) => {
        /// The widget that a component's type denotes. Types are free-form, so some have none.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum WidgetKind { $($($widget,)*)* }

        /// Indexed by the discriminant of [`WidgetKind`].
        pub(super) const ROWS: &[Row] = &[$($(Row {
            widget: WidgetKind::$widget,
            category: WidgetCategory::$category,
            unambiguous_words: $unambiguous_words,
            type_words: $type_words,
        },)*)*];
    };
}

define_widgets! {
    Text {
        Title: "title heading headline h1 h2 h3", "";
        Subtitle: "subtitle", "";
        Label: "label lbl", "static hint price";
        Caption: "caption", "";
        Text: "", "text paragraph body description message markdown tagcloud dynamictextpanel";
        Link: "link", "hyperlink linklabel";
    }
    Input {
        Input: "input field textfield textinput inputfield textbox pwfield",
            "entry textentry edit lineedit password email fileselector";
        TextArea: "textarea", "multiline editor memo richtext textedit";
        Search: "search searchbox searchbar searchfield searchinput", "";
        Select: "select dropdown combobox picker popupbutton", "combo choice slicer";
        DatePicker: "", "datepicker date datetimepicker timepicker";
        Spinner: "spinner stepper", "spinbox number";
        Slider: "slider horslider", "range valuator scaledslider trackbar";
        Scrollbar: "scrollbar", "";
        Rating: "rating", "";
    }
    Button {
        Button: "button btn cta fab", "submit action pushbutton relateddisplay shellcommand";
        Chip: "chip tag pill", "";
        Tab: "tab", "";
    }
    Toggle {
        Checkbox: "checkbox checkboxes", "check";
        Radio: "radio radiobutton radiobuttons", "";
        Switch: "switch toggle onoffbutton", "slidebutton";
    }
    Media {
        Icon: "icon ic glyph", "pictogram symbol";
        Logo: "logo", "";
        Avatar: "avatar usermale userfemale", "";
        Image: "image img photo picture illustration thumbnail simpleicon icongrid coverflow",
            "figure picturebox carousel advertisement";
        Video: "video videoplayer", "player";
        Map: "map", "geomap worldmap worldmappanel";
    }
    Collection {
        List: "list listbox", "listview logs feed dashlist";
        Tree: "", "tree treeview";
        Table: "table", "grid datagrid";
        Menu: "menu", "";
        Calendar: "calendar", "";
        Keyboard: "keyboard", "";
    }
    Container {
        Group: "group buttongroup radiogroup checkboxgroup", "groupbox fieldset";
        Panel: "panel", "container frame stack column embedded";
        Card: "card tile", "";
        Form: "form", "";
        Section: "section", "";
        Row: "row", "accordion";
        Item: "item listitem", "cell option";
        Tabs: "tabs tabbar buttonbar", "navtabs segmented multitab tabcontrol";
        Sidebar: "sidebar drawer", "aside sidenav";
        Hero: "hero", "";
    }
    Bar {
        Navbar: "navbar nav navigation navigationbar appbar topbar menubar", "";
        Header: "header", "masthead";
        Footer: "footer", "";
        Toolbar: "toolbar playercontrols", "bar";
        StatusBar: "statusbar", "";
        Banner: "banner", "alert notice";
        Breadcrumbs: "breadcrumbs breadcrumb", "";
        Pagination: "pagination pagecontrol", "pager dots";
    }
    Chart {
        Chart: "chart graph",
            "timeseries plot xyplot xychart stripchart databrowser sparkline trend vega metrics";
        BarChart: "", "barchart columnchart histogram";
        BarGauge: "", "bargauge horizontalbar timeline funnel";
        PieChart: "", "piechart pie donut donutchart piechartpanel";
        Heatmap: "", "heatmap treemap treemappanel";
    }
    Indicator {
        Progress: "progress progressbar downloadbar", "meter linearmeter tank thermometer";
        Readout: "", "readout textupdate output value code clock clockpanel";
        Led: "", "led indicator byte bytemonitor";
        Gauge: "", "gauge dial";
        Stat: "", "stat singlestat metric kpi counter polystatpanel";
    }
    Shape {
        Divider: "divider separator", "rule hr line";
        Rectangle: "", "rectangle box shape";
        Ellipse: "", "ellipse oval circle arc";
        Polygon: "", "polygon polyline";
    }
    Floating {
        Dialog: "dialog modal popup alertbox", "window sheet";
        Tooltip: "tooltip popover callout", "";
        Toast: "toast snackbar", "";
        Badge: "badge", "";
        Note: "note stickynote", "";
    }
}
