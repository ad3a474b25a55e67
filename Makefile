PREFIX ?= $(HOME)/.local
DIST ?= dist
CARGO_TARGET_DIR ?= target

release := $(CARGO_TARGET_DIR)/release
user_data := $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/bubble
version := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
archive := bubble-tables-$(version)-$(shell uname -s | tr A-Z a-z)-$(shell uname -m)
host = $(shell rustc -vV | sed -n 's/^host: //p')
no_judge := --package query --no-default-features

.PHONY: tables programs test test-size test-table test-languages test-diagnoses test-cross lint lint-cross bench install dist

tables: programs
	"$(release)/build-tables" --out data/bubble.tbl

programs:
	cargo build --release --locked

test:
	cargo test --locked $(no_judge)
	cargo test --locked

# Both builds write the same file, so the usual one comes last.
test-size:
	cargo build --release --locked $(no_judge)
	$(call query_is_at_most,1700000)
	cargo build --release --locked
	$(call query_is_at_most,2900000)

query_is_at_most = @size=$$(wc -c <"$(release)/query"); \
	echo "query has $$size bytes, and may have $(1)"; [ $$size -le $(1) ]

test-table: test-size tables
	cargo test --locked --test cli -- --ignored --test-threads 1 --skip languages::

test-languages:
	cargo test --locked --test cli -- --ignored --test-threads 1 languages::

test-diagnoses:
	cargo test --locked --test students -- --ignored --nocapture

test-cross:
	.ci/cross windows arm

lint:
	cargo fmt --all --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets $(no_judge) -- -D warnings
	cd query/fuzz && cargo fmt --check && cargo clippy --locked --all-targets -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps --lib
	g++ -Wall -Wextra -Werror -fsyntax-only query/tests/data/right/*.cpp
	shellcheck .ci/run .ci/cross

lint-cross:
	.ci/cross lint

# OTHER is another query to compare with, TABLE a table to use instead of building one, and SECTIONS
# any of building, batches and grading.
bench: programs
	cargo build --locked --example bench
	"$(CARGO_TARGET_DIR)/debug/examples/bench" --programs "$(release)" --scratch "$(CARGO_TARGET_DIR)/bench" \
		$(if $(OTHER),--other "$(OTHER)") $(if $(TABLE),--table "$(TABLE)") $(SECTIONS)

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

# On Linux the programs hold their own C library, so they start on systems older than this one.
# Naming the target keeps that flag from the compiler's macros.
dist:
	RUSTFLAGS='$(if $(findstring linux,$(host)),-C target-feature=+crt-static)' \
		cargo build --release --locked --target $(host)
	rm -rf "$(DIST)/$(archive)"
	mkdir -p "$(DIST)/$(archive)"
	cp "$(CARGO_TARGET_DIR)/$(host)/release/build-tables" "$(CARGO_TARGET_DIR)/$(host)/release/query" "$(DIST)/$(archive)"
	cp -R README.md LICENSE docs "$(DIST)/$(archive)"
	tar -C "$(DIST)" -czf "$(DIST)/$(archive).tar.gz" "$(archive)"
	rm -r "$(DIST)/$(archive)"
