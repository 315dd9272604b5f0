# run, test, watch, bench and fuzz need only Go. lint and lint-fix also need Node and Python, and dist needs GoReleaser.

GOLANGCI_VERSION := 2.12.2
GOLANGCI_HOME := $(abspath .tools/golangci-lint-$(GOLANGCI_VERSION))
GOLANGCI := $(GOLANGCI_HOME)/bin/golangci-lint
# The default cache is shared by all checkouts, and gives false findings from one that is gone.
export GOLANGCI_LINT_CACHE := $(abspath .tools/lint-cache)
GORELEASER_VERSION := 2.11.2
GORELEASER_HOME := $(abspath .tools/goreleaser-$(GORELEASER_VERSION))
GORELEASER ?= $(or $(shell command -v goreleaser),$(GORELEASER_HOME)/bin/goreleaser)
PYTHON_LINTERS := ruff==0.16.9 mypy==2.3.0
PYTHON_TOOLS := $(abspath .tools/python)
FUZZTIME ?= 5m

GOTESTSUM := go run gotest.tools/gotestsum@v1.13.0
APIDIFF := go run golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5
# Each file there has the public API of a package as it was released.
BASELINES := tools/apidiff
MODULE := github.com/coil-arena/coil

# RACE=-race would add half to these, and the server's own tests drive the same code over sockets.
BROWSER_TESTS := ./internal/testkit/e2e
# These play whole series, which RACE=-race would stretch to minutes. The crowd's tests run real servers with it.
COMMAND_TESTS := ./internal/cli
DATABASE_TESTS := ./internal/store ./internal/league ./internal/league/queue
# RACE=-race would only make these ten times as slow. They compute on one goroutine, or measure memory.
SERIAL_TESTS := ./bot ./game ./maps ./rules ./snake ./tools/... ./web \
	$(addprefix ./internal/,expert/... formats formats/animation lab/stats league/bracket league/ladder league/workshop lab/puzzles live/daily players/sandbox live/crowdbot testkit/hostile testkit/garbage)
THREADED_SEARCH_TESTS := -run 'Threads|WhateverElseRuns|StopsWithItsContext' ./internal/expert/search
OTHER_TESTS = $(filter-out $(shell go list $(SERIAL_TESTS) $(DATABASE_TESTS) $(BROWSER_TESTS) $(COMMAND_TESTS)),$(shell go list ./...))

.PHONY: run test watch lint lint-fix api api-baseline bench fuzz dist tools

run:
	go run ./cmd/coil serve $(ARGS)

# It ends with what failed, what was skipped and why, and how many tests ran.
# The browser's tests come early: they wait the most, and .ci/run has other work for that time.
test:
	@$(GOTESTSUM) --format pkgname --format-hide-empty-pkg --raw-command -- sh -c "status=0; \
		CGO_ENABLED=0 go test -json $(TESTFLAGS) $(SERIAL_TESTS) || status=1; \
		CGO_ENABLED=0 go test -json $(TESTFLAGS) $(BROWSER_TESTS) || status=1; \
		CGO_ENABLED=0 go test -json $(TESTFLAGS) -parallel 4 $(COMMAND_TESTS) || status=1; \
		go test -json $(TESTFLAGS) $(RACE) $(THREADED_SEARCH_TESTS) || status=1; \
		go test -json $(TESTFLAGS) $(RACE) -parallel 4 $(OTHER_TESTS) || status=1; \
		go test -json $(TESTFLAGS) $(RACE) $(DATABASE_TESTS) || status=1; \
		exit \$$status"

# Go's test cache skips the packages that a change does not reach.
watch:
	@while :; do \
		now=$$(find . \( -name .git -o -name .tools -o -name node_modules -o -name dist \) -prune -o -type f -exec cksum {} + | cksum); \
		if [ "$$now" != "$$seen" ]; then \
			seen=$$now; $(MAKE) --no-print-directory test; echo "Waiting for a change. Ctrl-C stops."; \
		fi; \
		sleep 1; \
	done

lint: tools api
	$(GOLANGCI) run
	go run ./tools/layers
	npx biome ci --error-on-warnings
	npx tsc --checkJs --strict -p tsconfig.json
	npx tsc --checkJs --strict -p tsconfig.model.json
	npx tsc --checkJs --strict -p tsconfig.node.json
	$(PYTHON_TOOLS)/bin/ruff check --no-cache
	$(PYTHON_TOOLS)/bin/ruff format --check --no-cache
	$(PYTHON_TOOLS)/bin/mypy --strict --cache-dir .tools/mypy-cache internal/players/process/adapter.py internal/cli/author/starters/bot.py
	$(PYTHON_TOOLS)/bin/mypy --strict --cache-dir .tools/mypy-cache internal/players/sandbox/adapter.py

lint-fix: tools
	$(GOLANGCI) run --fix
	npx biome check --write

api:
	@for baseline in $(BASELINES)/*.api; do \
		package=$$(basename $$baseline .api | tr _ /); \
		changes=$$($(APIDIFF) -incompatible $$baseline $(MODULE)/$$package) || exit; \
		[ -z "$$changes" ] || { printf '%s breaks programs that use the release:\n%s\n' $$package "$$changes"; exit 1; }; \
	done

# Run this at a release.
api-baseline:
	for package in $$(go list -f '{{if ne .Name "main"}}{{.ImportPath}}{{end}}' ./... | grep -v '/internal/\|/web$$'); do \
		GOFLAGS=-trimpath $(APIDIFF) -w $(BASELINES)/$$(echo $${package#$(MODULE)/} | tr / _).api $$package || exit; \
	done

# One package at a time, so that benchmarks do not compete for the processor.
bench:
	go test -p 1 -timeout 30m -run '^$$' -bench . $(TESTFLAGS) ./...

# Go fuzzes one target at a time. FUZZ=Commands takes only those with that in their name.
fuzz:
	git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | grep '$(FUZZ)' | while IFS=': ' read -r file _ target; do \
		go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) "./$${file%/*}" || exit; \
	done

# The version is the latest tag, with the commit if that is later. PLATFORM=linux_amd64 builds only that one.
dist: export VERSION ?= $(shell git describe --tags --dirty --match 'v*' 2>/dev/null || echo "v0.0.0-$$(git describe --always --dirty --exclude '*' 2>/dev/null || echo unknown)")
dist: $(GORELEASER)
	$(GORELEASER) release --clean --snapshot --parallelism 1

tools: $(GOLANGCI) node_modules $(PYTHON_TOOLS)/bin/mypy

$(PYTHON_TOOLS)/bin/mypy:
	{ command -v micromamba && micromamba create -qy -p $(PYTHON_TOOLS) -c conda-forge $(PYTHON_LINTERS); } || \
		{ python3 -m venv $(PYTHON_TOOLS) && $(PYTHON_TOOLS)/bin/pip install --quiet $(PYTHON_LINTERS); }

# Building the linter takes minutes, so conda-forge's build is taken where it can be had.
$(GOLANGCI):
	{ command -v micromamba && micromamba create -qy -p $(GOLANGCI_HOME) -c conda-forge golangci-lint=$(GOLANGCI_VERSION); } || \
		GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION)

$(GORELEASER_HOME)/bin/goreleaser:
	@command -v micromamba >/dev/null || { echo "make dist needs goreleaser on the path, or micromamba to install it with" >&2; exit 1; }
	micromamba create -qy -p $(GORELEASER_HOME) -c conda-forge goreleaser=$(GORELEASER_VERSION)

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
