# Copy to .pre-commit-config.yaml. `reglet` must be on the PATH.
repos:
  - repo: local
    hooks:
      - id: reglet-check
        name: reglet check
        # With a baseline, add: --baseline reglet-baseline.json
        entry: reglet check --force-exclude
        language: system
        files: (?i)\.(layout|json|ya?ml|rc2?|dlg|cs|bob|[dl]fm|ui)$
        require_serial: true
