# "make dist" runs this. It publishes nothing.
version: 2
project_name: coil

# One build for each platform, because only a whole build can be skipped by PLATFORM.
builds:
  - &build
    id: linux_amd64
    targets: [linux_amd64]
    skip: '{{ ne (envOrDefault "PLATFORM" "linux_amd64") "linux_amd64" }}'
    main: ./cmd/coil
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/coil-arena/coil/internal/cli/command.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *build
    id: linux_arm64
    targets: [linux_arm64]
    skip: '{{ ne (envOrDefault "PLATFORM" "linux_arm64") "linux_arm64" }}'
  - <<: *build
    id: darwin_amd64
    targets: [darwin_amd64]
    skip: '{{ ne (envOrDefault "PLATFORM" "darwin_amd64") "darwin_amd64" }}'
  - <<: *build
    id: darwin_arm64
    targets: [darwin_arm64]
    skip: '{{ ne (envOrDefault "PLATFORM" "darwin_arm64") "darwin_arm64" }}'
  - <<: *build
    id: windows_amd64
    targets: [windows_amd64]
    skip: '{{ ne (envOrDefault "PLATFORM" "windows_amd64") "windows_amd64" }}'
  - <<: *build
    id: windows_arm64
    targets: [windows_arm64]
    skip: '{{ ne (envOrDefault "PLATFORM" "windows_arm64") "windows_arm64" }}'

archives:
  - name_template: "coil_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files: [README.md, LICENSE, docs/*, deploy/*, examples/starter/main.go]
    format_overrides:
      - { goos: windows, formats: [zip] }

checksum:
  name_template: checksums.txt

# Only a snapshot can be made in a clone that has no remote, so every build is one, and is told its version.
snapshot:
  version_template: '{{ trimprefix .Env.VERSION "v" }}'

changelog:
  disable: true

release:
  disable: true
