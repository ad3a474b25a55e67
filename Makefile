# CONTRIBUTING.md describes the targets.

PREFIX ?= $(HOME)/.local
DIST ?= dist
FUZZ_SECONDS ?= 60
CARGO_TARGET_DIR ?= target

release := $(CARGO_TARGET_DIR)/release
user_data := $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/bubble
stand_ins = $(wildcard query/crates/languages/src/each/c/*.h)
version = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
rust_version = $(shell sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

.PHONY: tables programs test test-table test-languages lint bench install dist publish toolchain
.PHONY: test-release test-no-judge test-dist test-diagnoses test-mistakes fuzz lint-cross test-cross

tables: programs
	"$(release)/build-tables" --out data/bubble.tbl

programs:
	cargo build --release --locked

# The tests are picked by target and name, never with --package. That would change the features of
# the dependencies, and so compile them all again.
test:
	cargo test --locked

test-table: tables
	cargo test --locked --test cli -- --ignored --test-threads 1 --skip languages:: --skip make_dist
	BUBBLE_TEST_BUILDER="$(abspath $(release))/build-tables" cargo test --locked --test builder -- --ignored

test-languages:
	cargo test --locked --test cli -- --ignored --test-threads 2 languages::

lint:
	cargo fmt --all --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets --package query --no-default-features -- -D warnings
	cargo fmt --manifest-path query/fuzz/Cargo.toml --check
	cargo clippy --manifest-path query/fuzz/Cargo.toml --locked --no-default-features \
		--target-dir "$(CARGO_TARGET_DIR)" -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --locked --no-deps --lib
	g++ -Wall -Wextra -Werror -fsyntax-only query/tests/data/right/*.cpp
	for language in c c++; do gcc -x $$language -Wall -Wextra -Werror -fsyntax-only $(addprefix -include ,$(stand_ins)) /dev/null || exit; done
	shellcheck .ci/*
	$(if $(shell command -v actionlint || true),actionlint .github/workflows/*,@echo 'no actionlint, so the workflows are not linted')

test-release:
	.ci/timed test-no-judge test-diagnoses test-mistakes test-dist fuzz lint-cross

test-no-judge:
	cargo test --locked --no-default-features --test cli --bin query

test-diagnoses:
	cargo test --locked --lib -- --ignored --nocapture diagnoses::

test-mistakes:
	cargo test --locked --lib -- --ignored --nocapture unknown_mistakes

test-dist:
	cargo test --locked --test cli -- --ignored make_dist

fuzz:
	.ci/fuzz $(FUZZ_SECONDS)

lint-cross:
	.ci/cross lint

test-cross:
	.ci/cross windows arm

# docs/performance.md describes the variables.
bench: programs
	cargo build --locked --example bench --config profile.dev.package.query.opt-level=1
	"$(CARGO_TARGET_DIR)/debug/examples/bench" --programs "$(release)" --scratch "$(CARGO_TARGET_DIR)/bench" \
		$(if $(AGAINST),--against "$(AGAINST)") $(if $(OTHER),--other "$(OTHER)") $(if $(TABLE),--table "$(TABLE)") $(SECTIONS)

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

# The make of Windows does not start a script by its first line.
dist:
	sh .ci/dist "$(DIST)" $(version)

publish:
	.ci/publish "$(DIST)" $(version) "$(TAG)"

# Pins this checkout to the oldest Rust that it supports. A newer Clippy has new warnings.
toolchain:
	rustup toolchain install $(rust_version) --profile minimal --component clippy,rustfmt --no-self-update
	rustup override set $(rust_version)
