"""The ``segexplore`` command."""

import argparse
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from segexplore._version import __version__
from segexplore.errors import SegexploreError
from segexplore.launching import open_app, open_lab

_READING = ("unit", "language", "encoding", "text", "time", "dayfirst")
_FITTING = ("method", "n_segments", "n_topics", "seed", "within", "by")
_OUTPUTS = (".segx", ".html", ".csv")


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments, rest = parser.parse_known_args(argv)
    if rest and arguments.command in ("fit", "compare"):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    warnings.formatwarning = lambda message, *_, **__: f"segexplore: {message}\n"
    try:
        if arguments.command == "lab":
            open_lab(arguments.file, rest)
        elif arguments.command == "app":
            open_app(arguments.file, rest)
        elif arguments.command == "compare":
            _compare(arguments)
        else:
            _fit(arguments)
    except (SegexploreError, OSError) as error:
        print("segexplore:", *str(error).split(), file=sys.stderr)
        return 1
    except MemoryError:
        print("segexplore: This text needs more memory than there is. Split it.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="segexplore", description="See the structure of a long text or a dated collection."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open the explorer in JupyterLab",
        epilog="Other options, written --name=value, go to JupyterLab.",
    )
    lab.add_argument("file", nargs="?", type=Path, help="a text, a folder or a .segx file")
    app = commands.add_parser(
        "app",
        help="open the form and the explorer in a browser, with no notebook",
        epilog="Other options, such as --no-browser and --port=8866, go to Voilà.",
    )
    app.add_argument("file", nargs="?", type=Path, help="a text, a folder or a .segx file")

    fit = commands.add_parser("fit", help="fit a text, and write .segx, .html or .csv")
    fit.add_argument("file", type=Path, help="a text, a folder or a .segx file")
    fit.add_argument(
        "-o",
        "--output",
        type=Path,
        action="append",
        help="may be repeated; default: FILE's name with .segx, here",
    )
    fit.add_argument("--force", action="store_true", help="replace an output that exists")
    fit.add_argument("--no-text", action="store_true", help="leave the text out of an .html page")
    fit.add_argument("--quiet", action="store_true", help="show no progress")
    fit.add_argument("--unit", help="paragraph, sentence, line or speech")
    fit.add_argument("--language", help="such as french; default: detected")
    fit.add_argument("--encoding", help="such as shift_jis; default: detected")
    fit.add_argument("--text", metavar="COLUMN", help="a table's text column")
    fit.add_argument("--time", metavar="COLUMN", help="a table's date column")
    fit.add_argument(
        "--dayfirst", action=argparse.BooleanOptionalAction, help="01/02 is 1 February"
    )
    fit.add_argument("--method", help="such as grid or cohesion; an unknown one lists the choices")
    fit.add_argument("--n-segments", type=int, metavar="N", help="default: the text decides")
    fit.add_argument("--n-topics", type=int, metavar="N", help="for a text with dates")
    fit.add_argument("--within", metavar="COLUMN", help="such as source: texts side by side")
    fit.add_argument("--by", metavar="COLUMN", help="such as speaker: group its values")
    fit.add_argument("--seed", type=int, help="default: 0")
    compare = commands.add_parser("compare", help="score segmentations, and write .segx or .csv")
    compare.add_argument("file", type=Path, help="JSON Lines, or a folder in Choi's format")
    compare.add_argument(
        "-o", "--output", type=Path, action="append", default=[], help="may be repeated"
    )
    compare.add_argument("--force", action="store_true", help="replace an output that exists")
    compare.add_argument("--quiet", action="store_true", help="show no progress")
    compare.add_argument(
        "--reference", metavar="SYSTEM", help="default: one called gold or reference"
    )
    compare.add_argument(
        "--form", default="auto", help="cuts, sizes, starts, ends, offsets or chunks"
    )
    compare.add_argument(
        "--main-parts",
        action=argparse.BooleanOptionalAction,
        help="fit every text, as a baseline; default: for up to 20 texts",
    )
    return parser


def _compare(arguments: argparse.Namespace) -> None:
    from segexplore.results.comparison.compare import compare
    from segexplore.storage.files import csv_bytes
    from segexplore.storage.segx import segx_bytes

    _check_outputs(arguments, arguments.output, (".segx", ".csv"))
    comparison = compare(
        arguments.file,
        reference=arguments.reference,
        form=arguments.form,
        main_parts=arguments.main_parts,
        progress=not arguments.quiet,
    )
    contents = {
        ".segx": lambda: segx_bytes(comparison),
        ".csv": lambda: csv_bytes(comparison.scores),
    }
    _write(comparison, arguments.output, contents)


def _fit(arguments: argparse.Namespace) -> None:
    from segexplore.exploration.opening import result_of
    from segexplore.page.writing import html_bytes
    from segexplore.results.grid.grid import Grid
    from segexplore.results.timeline.timeline import Timeline
    from segexplore.storage.files import csv_bytes
    from segexplore.storage.segx import segx_bytes

    outputs = arguments.output or [Path(f"{arguments.file.resolve().stem}.segx")]
    _check_outputs(arguments, outputs, _OUTPUTS)
    options = {
        name: value
        for name in _READING + _FITTING
        if (value := getattr(arguments, name)) is not None
    }
    if arguments.quiet and arguments.file.suffix.lower() != ".segx":
        options["progress"] = False
    result = result_of(arguments.file, **options)
    if not isinstance(result, Grid | Timeline):
        raise SegexploreError(
            f"{arguments.file} is no grid or timeline. Open it with segexplore app."
        )
    contents: dict[str, Callable[[], bytes]] = {
        ".segx": lambda: segx_bytes(result),
        ".html": lambda: html_bytes(result, include_text=not arguments.no_text),
        ".csv": lambda: csv_bytes(result.segments),
    }
    _write(result, outputs, contents)


def _check_outputs(
    arguments: argparse.Namespace, outputs: list[Path], endings: Sequence[str]
) -> None:
    for output in outputs:
        if output.suffix.lower() not in endings:
            raise SegexploreError(
                f"Cannot write {output}: the output must end in {', '.join(endings)}."
            )
        if output.resolve() == arguments.file.resolve():
            raise SegexploreError(f"{output} is the input. Choose another output with -o.")
        if output.exists() and not arguments.force:
            raise SegexploreError(
                f"{output} exists. Choose another output with -o, or replace it with --force."
            )


def _write(
    result: object, outputs: list[Path], contents: Mapping[str, Callable[[], bytes]]
) -> None:
    from segexplore.storage.files import ANY_FILE, write_atomically
    from segexplore.text.units.columns import as_text

    for output in outputs:
        # What stands in the way was checked above: it is replaced only with --force.
        write_atomically(output, contents[output.suffix.lower()](), ANY_FILE)
    print(repr(result), *(f"Wrote {as_text(str(output))}" for output in outputs), sep="\n")
