// Which files the server is for. It decides for itself whether one holds a screen: the markers here
// only keep it from starting, and the extension from showing, for other programs' files.

const NATIVE_FORMATS = [
  { extensions: ["json", "yaml", "yml"], marker: /"(panels|vizConfig)\\*"\s*:|GridLayout"/ },
  { extensions: ["rc", "rc2", "dlg"], marker: /\b(DIALOG(EX)?|LTEXT|PUSHBUTTON)\s+[^\s=]/i },
  {
    extensions: ["cs"],
    marker:
      /^(?=.*void\s+InitializeComponent)(?=.*(Windows\.Forms|SuspendLayout|ClientSize|AutoScale))/s,
  },
  { extensions: ["bob"], marker: /<display[\s>]/ },
  { extensions: ["dfm", "lfm"], marker: /^\s*(object|inherited|inline)\s/i },
  { extensions: ["ui"], marker: /<ui[\s>]/ },
];

export const NATIVE_EXTENSIONS = NATIVE_FORMATS.flatMap((format) => format.extensions);

/** Files that a native file's parse reads, and that its edits may change. */
export const COMPANION_EXTENSIONS = ["h", "cpp", "resx", "pas", "pp"];

/** `getText` is called only if `path` has a native extension. */
export function isNativeFile(path: string, getText: () => string): boolean {
  const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  const format = NATIVE_FORMATS.find(({ extensions }) => extensions.includes(extension));
  return format?.marker.test(getText()) ?? false;
}
