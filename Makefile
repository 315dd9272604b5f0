# run, test, watch and bench need only Go. lint and lint-fix also need Node.

GOLANGCI_VERSION := v2.15.0
GOLANGCI := .tools/$(GOLANGCI_VERSION)/golangci-lint
BROWSER_TESTS := ./internal/e2e

.PHONY: run test watch lint lint-fix bench tools

run:
	go run ./cmd/coil serve $(ARGS)

# The browser tests run alone, and with -v so that they can say when they are skipped.
test:
	go test $(TESTFLAGS) $$(go list ./... | grep -v /internal/e2e)
	go test $(TESTFLAGS) -v $(BROWSER_TESTS)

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
	go test -p 1 -run '^$$' -bench . $(TESTFLAGS) ./game ./tictactoe ./internal/search ./internal/gamefile ./internal/match ./internal/room ./internal/server $(BROWSER_TESTS)

tools: $(GOLANGCI) node_modules

$(GOLANGCI):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
