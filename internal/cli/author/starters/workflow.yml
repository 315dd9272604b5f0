# GitHub runs this on every push. It fails if a test does, or if the bot is weaker than "random".
name: bot
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - run: go install github.com/coil-arena/coil/cmd/coil@latest
      - run: coil test --bot $BOT tests
      - run: coil match $BOT random --sprt 0,100
