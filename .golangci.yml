version: "2"
linters:
  enable:
    [
      bodyclose,
      errorlint,
      gocritic,
      misspell,
      nilerr,
      noctx,
      nolintlint,
      revive,
      rowserrcheck,
      sqlclosecheck,
      unconvert,
      unparam,
    ]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
  settings:
    misspell:
      ignore-rules: [cancelled]
