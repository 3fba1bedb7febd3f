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
    gocritic:
      # Tests keep input with stray spaces as the keys of their tables.
      disabled-checks: [mapKey]
    misspell:
      ignore-rules: [cancelled]
