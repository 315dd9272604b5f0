version: "2"

linters:
  enable:
    - bodyclose
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - modernize
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        pure-core:
          files: ["**/snake/*.go", "**/rules/*.go", "**/maps/*.go", "**/game/*.go", "!$test"]
          deny:
            - { pkg: os, desc: the core has no I/O }
            - { pkg: net, desc: the core has no I/O }
            - { pkg: sync, desc: the core has no goroutines }
            - { pkg: crypto/rand, desc: the core's chance comes from its seed }
    errcheck:
      exclude-functions:
        - (*github.com/coder/websocket.Conn).CloseNow
    forbidigo:
      forbid:
        - { pattern: ^time\.(Now|Since|Until|Sleep)$, msg: the core has no clock }
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    rules:
      - { linters: [forbidigo], path-except: ^(snake|rules|maps|game|tictactoe)/ }

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/coil-arena/coil]
