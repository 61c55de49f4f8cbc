"""Builds the programs that are measured, under target/bench, each when it is first needed."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from measure import HERE, ROOT, Rows, timed

RELEASE = "ffc0c07"
WORK = ROOT / "target" / "bench"
PEER_MANIFEST = """
package = { name = "dodgy", version = "0.0.0", edition = "2021" }
bin = [{ name = "dodgy", path = "dodgy.rs" }]
dependencies = { dodgy_2d = "=0.5.5" }
profile.release = { lto = true, codegen-units = 1 }
[workspace]
"""


def cargo(verb: str, source: Path, target: str) -> list[str]:
    manifest, folder = str(source / "Cargo.toml"), str(WORK / target)
    return ["cargo", verb, "--quiet", "--manifest-path", manifest, "--target-dir", folder]


def build(source: Path, target: str, *options: str) -> Path:
    """Gives the folder of what was built."""
    subprocess.run([*cargo("build", source, target), "--release", *options], check=True)
    return WORK / target / "release"


@cache
def release_source() -> Path:
    source = WORK / f"{RELEASE}-source"
    source.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    return source


@cache
def outflow() -> Path:
    return build(ROOT, "outflow", "--locked") / "outflow"


@cache
def release() -> Path:
    return build(release_source(), RELEASE, "--locked") / "outflow"


@cache
def dodgy() -> Path:
    source = WORK / "dodgy-source"
    source.mkdir(parents=True, exist_ok=True)
    (source / "Cargo.toml").write_text(PEER_MANIFEST)
    shutil.copy2(HERE / "dodgy.rs", source)
    return build(source, "dodgy") / "dodgy"


@cache
def plugin(name: str) -> Path:
    folder = build(ROOT, "outflow", "--locked", "-p", f"outflow-{name.replace('_', '-')}")
    return next(folder.glob(f"lib*{name}.[sd][oy]*"))


def cold() -> Rows:
    """Builds both versions from nothing but their downloaded crates."""
    # A compiler's cache would make them warm.
    os.environ["RUSTC_WRAPPER"] = ""
    costs = []
    for source, target in ((ROOT, "outflow"), (release_source(), RELEASE)):
        subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=source, check=True)
        shutil.rmtree(WORK / target, ignore_errors=True)
        costs.append(timed([*cargo("build", source, target), "--release", "--locked"])[0])
    ours, theirs = costs
    figures = f"{ours.clock:.0f} s against {theirs.clock:.0f} s"
    figures += f"; {ours.cpu / theirs.cpu:.2f} times the processor time"
    what = f"A cold `cargo build --release` on {os.cpu_count()} cores, against {RELEASE}'s"
    yield what, f"{ours.clock / theirs.clock:.2f} times ({figures})", "at most 1.5 times"


def editor() -> Rows:
    """The rows that the editor's own benchmark prints."""
    # With the command's package, so that the crates have the features that they were built with.
    packages = ["-p", "outflow", "-p", "outflow-editor"]
    output = timed([*cargo("bench", ROOT, "outflow"), *packages, "--bench", "dragging"])[1]
    lines = output.partition("|---|\n")[2].splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines if line.startswith("| ")]
    if not rows:
        raise SystemExit(f"the editor's benchmark printed no row:\n{output}")
    yield from map(tuple, rows)
