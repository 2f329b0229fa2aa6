version: 2
project_name: redcase

builds:
  - &build
    id: linux
    main: ./cmd/redcase
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/redcase/redcase/internal/self.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [linux_amd64, linux_arm64]
    hooks:
      post: cp -p "{{ .Path }}" dist/redcase-linux-{{ .Arch }}
  - <<: *build
    id: desktop
    targets: [darwin_amd64, darwin_arm64, windows_amd64]
    hooks: {}

archives:
  - id: linux
    ids: [linux]
    formats: [tar.gz]
    files: [LICENSE, "*.md", docs/*.md, docs/*.png, docs/reference/*.md]
  - id: desktop
    ids: [desktop]
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - "*.md"
      - docs/*.md
      - docs/*.png
      - docs/reference/*.md
      # The docker sandbox runs this in its container, and looks for it beside the program.
      - src: dist/redcase-linux-{{ .Arch }}
        strip_parent: true

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ .Version }}-snapshot"

changelog:
  disable: true

release:
  disable: true
