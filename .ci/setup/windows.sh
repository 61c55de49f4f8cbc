# The standard library for Windows, so that the workspace can be type-checked for it.
windows=x86_64-pc-windows-msvc
windows_flags=""
rust_version="$(rustc --version | cut -d' ' -f2)"
windows_root="${tools:?}/windows-$rust_version"
if command -v micromamba >/dev/null; then
    [ -d "$windows_root/lib/rustlib/$windows" ] ||
        micromamba create -q -y --no-deps -p "$windows_root" -c conda-forge "rust-std-$windows=$rust_version" ||
        windows=""
    windows_flags="--sysroot=$windows_root"
else
    rustup target add "$windows" || windows=""
fi

check_for_windows() {
    if [ -z "$windows" ]; then
        echo "Not type-checked for Windows: its standard library could not be installed."
        return
    fi
    # Nothing is linked, so SQLite's C need not be compiled.
    CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="$windows_flags" LIBSQLITE3_SYS_USE_PKG_CONFIG=1 \
        cargo clippy --workspace --all-targets --target "$windows" -- -D warnings
}
