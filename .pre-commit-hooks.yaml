# These run the `reglet` that is on the PATH: see docs/ci.md.
- id: reglet-check
  name: reglet check
  description: Reports overlaps, overhangs and other faults in layouts, dashboards, dialogs and forms.
  entry: reglet check --force-exclude
  language: system
  files: (?i)\.(layout|json|ya?ml|rc2?|dlg|cs|bob|[dl]fm|ui)$
  require_serial: true

- id: reglet-fmt
  name: reglet fmt
  description: Formats .layout files.
  entry: reglet fmt --force-exclude
  language: system
  files: (?i)\.layout$
  require_serial: true
