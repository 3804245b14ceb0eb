# Add to .gitlab-ci.yml, and set the CI/CD variables REGLET_GIT_URL (where Reglet's source is) and
# REGLET_REV (a tag or commit). Diagnostics appear in the merge request's Code Quality report.
reglet:
  image: rust:1.100
  cache:
    key: reglet-$REGLET_REV
    paths: [.reglet]
    when: always
  before_script:
    - test -x .reglet/bin/reglet || cargo install --locked --root .reglet --git "$REGLET_GIT_URL" --rev "$REGLET_REV" reglet
    - export PATH="$PWD/.reglet/bin:$PATH"
  # With a baseline, add to both commands: --baseline reglet-baseline.json
  script:
    - reglet check --output-format gitlab >gl-code-quality-report.json || test $? = 1
    - reglet check
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
