version: "2"
run:
  build-tags: [ci]
linters:
  default: standard
  enable: [errorlint, gocritic, gocyclo, misspell, nilerr, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    gocyclo:
      min-complexity: 22
    misspell:
      locale: UK
      mode: restricted
    errcheck:
      exclude-functions: [fmt.Fprintln, fmt.Fprintf, fmt.Fprint]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [plotsphere]
