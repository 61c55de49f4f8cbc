# The benchmark is not timed in CI, only linted.
pip_install mypy ruff types-shapely
shellcheck tests/bench/run
rustfmt --check --edition 2021 tests/bench/dodgy.rs
ruff check --no-cache tests/bench
ruff format --no-cache --check tests/bench
mypy --strict --ignore-missing-imports --cache-dir "${tools:?}/mypy" tests/bench
