# pyoutflow: its linters, and its wheel in an environment that has nothing of the checkout.
pip_install "maturin>=1.9.4,<2" mypy pandas-stubs "pedpy==1.5.*" ruff types-shapely types-tqdm
ruff check --no-cache app/python
ruff format --no-cache --check app/python
mypy --strict --ignore-missing-imports --cache-dir "${tools:?}/mypy" app/python/pyoutflow

# Comes after the workspace's tests, whose compiled crates it uses.
check_python() (
    work="$(mktemp -d)"
    trap 'rm -rf "$work"' EXIT
    export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}" MATURIN_PEP517_ARGS="--profile dev"
    pip wheel -q --no-deps --no-build-isolation --wheel-dir "$work" .
    [ -x "$tools/wheel/bin/pip" ] || python3 -m venv "$tools/wheel"
    python="$tools/wheel/bin/python"
    "$python" -m pip uninstall -q -y pyoutflow
    "$python" -m pip install -q "$work"/pyoutflow-*-abi3-*.whl pytest
    OUTFLOW="$CARGO_TARGET_DIR/debug/outflow" "$python" -B -m pytest -q -p no:cacheprovider app/python/tests

    # Cargo goes by the dates of files, so a clone gets those of the checkout where they are the same.
    mkdir -p "$work/template/hooks"
    cat >"$work/template/hooks/post-checkout" <<'END'
#!/bin/sh
git ls-files -z | xargs -0 sh -c 'for f; do cmp -s "$f" "$CHECKOUT/$f" && touch -r "$CHECKOUT/$f" "$f"; done; :' sh
END
    chmod +x "$work/template/hooks/post-checkout"
    CHECKOUT="$PWD" GIT_TEMPLATE_DIR="$work/template" \
        "$python" -m pip install -q --no-deps --no-cache-dir --force-reinstall "git+file://$PWD@$(git rev-parse HEAD)"
    "$python" -B -m pytest -q -p no:cacheprovider app/python/tests -k "manual or brings_the_command"
)
