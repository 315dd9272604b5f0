# run, test, watch and bench need only Go. lint and lint-fix also need Node.

GOLANGCI_VERSION := 2.12.2
GOLANGCI_HOME := $(abspath .tools/golangci-lint-$(GOLANGCI_VERSION))
GOLANGCI := $(GOLANGCI_HOME)/bin/golangci-lint

BROWSER_TESTS := ./internal/e2e
DATABASE_TESTS := ./internal/store ./internal/league
# These compute on one goroutine, so RACE=-race would only make them ten times as slow.
SERIAL_TESTS := ./bot ./game ./maps ./rules ./snake $(addprefix ./internal/,animation bracket forage gamefile network review search stats tune)
THREADED_SEARCH_TESTS := -run 'Threads|WhateverElseRuns|StopsWithItsContext' ./internal/search
OTHER_TESTS = $(filter-out $(shell go list $(SERIAL_TESTS) $(DATABASE_TESTS) $(BROWSER_TESTS)),$(shell go list ./...))

.PHONY: run test watch lint lint-fix bench tools

run:
	go run ./cmd/coil serve $(ARGS)

# Tests that need Postgres or a browser run with -v, so that they can say when they are skipped.
test:
	go test $(TESTFLAGS) $(SERIAL_TESTS)
	go test $(TESTFLAGS) $(RACE) $(THREADED_SEARCH_TESTS)
	go test $(TESTFLAGS) $(RACE) -parallel 4 $(OTHER_TESTS)
	go test $(TESTFLAGS) $(RACE) -v $(DATABASE_TESTS)
	go test $(TESTFLAGS) $(RACE) -v $(BROWSER_TESTS)

# Go's test cache skips the packages that a change does not reach.
watch:
	@while :; do \
		now=$$(find . \( -name .git -o -name .tools -o -name node_modules \) -prune -o -type f -exec cksum {} + | cksum); \
		if [ "$$now" != "$$seen" ]; then \
			seen=$$now; $(MAKE) --no-print-directory test; echo "Waiting for a change. Ctrl-C stops."; \
		fi; \
		sleep 1; \
	done

lint: tools
	$(GOLANGCI) run
	go run ./internal/layers
	npx biome ci --error-on-warnings
	npx tsc --checkJs --strict -p tsconfig.json
	npx tsc --checkJs --strict -p tsconfig.model.json

lint-fix: tools
	$(GOLANGCI) run --fix
	npx biome check --write

# One package at a time, so that benchmarks do not compete for the processor.
bench:
	go test -p 1 -timeout 30m -run '^$$' -bench . $(TESTFLAGS) ./game ./tictactoe ./internal/search ./internal/gamefile ./internal/match ./internal/review ./internal/room ./internal/arena ./internal/load ./internal/server ./internal/cli $(DATABASE_TESTS) $(BROWSER_TESTS)

tools: $(GOLANGCI) node_modules

# Building the linter takes minutes, so conda-forge's build is taken where it can be had.
$(GOLANGCI):
	{ command -v micromamba && micromamba create -qy -p $(GOLANGCI_HOME) -c conda-forge golangci-lint=$(GOLANGCI_VERSION); } || \
		GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION)

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
