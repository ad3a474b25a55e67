PREFIX ?= $(HOME)/.local
DIST ?= dist
CARGO_TARGET_DIR ?= target

release := $(CARGO_TARGET_DIR)/release
user_data := $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/bubble
version := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
archive := bubble-tables-$(version)-$(shell uname -s | tr A-Z a-z)-$(shell uname -m)

.PHONY: tables programs test test-table lint bench install dist

tables: programs
	"$(release)/build-tables" --out data/bubble.tbl

programs:
	cargo build --release --locked

test:
	cargo test --locked

test-table: tables
	cargo test --locked --test cli -- --ignored --test-threads 1

lint:
	cargo fmt --all --check
	cargo clippy --locked --all-targets -- -D warnings
	cd query/fuzz && cargo fmt --check && cargo clippy --locked --all-targets -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps --lib
	shellcheck .ci/run

bench: programs
	cargo build --locked --example bench
	mkdir -p "$(CARGO_TARGET_DIR)/bench"
	cd "$(CARGO_TARGET_DIR)/bench" && PATH="$$PWD/../release:$$PATH" ../debug/examples/bench
	rm -r "$(CARGO_TARGET_DIR)/bench"

# The copy is renamed into place, as a query may have the old table mapped. Then build-tables keeps
# what is there if it is intact, and builds it if not.
install: programs
	mkdir -p "$(PREFIX)/bin" "$(user_data)"
	install "$(release)/build-tables" "$(release)/query" "$(PREFIX)/bin"
	if [ -f data/bubble.tbl ]; then \
		"$(release)/build-tables" --out data/bubble.tbl && \
		install -m 444 data/bubble.tbl "$(user_data)/bubble.tbl.copy" && \
		mv -f "$(user_data)/bubble.tbl.copy" "$(user_data)/bubble.tbl"; \
	fi
	"$(release)/build-tables" --out "$(user_data)/bubble.tbl"

dist: programs
	rm -rf "$(DIST)/$(archive)"
	mkdir -p "$(DIST)/$(archive)"
	cp -R "$(release)/build-tables" "$(release)/query" README.md LICENSE docs "$(DIST)/$(archive)"
	tar -C "$(DIST)" -czf "$(DIST)/$(archive).tar.gz" "$(archive)"
	rm -r "$(DIST)/$(archive)"
