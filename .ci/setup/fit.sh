# The fit of the movement model takes too long for CI, so it is only linted.
pip_install matplotlib mypy numpy ruff scipy
ruff check --no-cache tests/fit
ruff format --no-cache --check tests/fit
mypy --strict --ignore-missing-imports --cache-dir "${tools:?}/mypy" tests/fit
