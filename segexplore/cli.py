"""The ``segexplore`` command."""

import argparse
import sys
import warnings
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from segexplore._version import __version__
from segexplore.errors import SegexploreError

_READING = ("unit", "language", "encoding", "text", "time", "dayfirst")
_FITTING = ("method", "n_segments", "n_topics", "seed", "within", "by")
_OUTPUTS = (".segx", ".html", ".csv")


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments, rest = parser.parse_known_args(argv)
    if rest and arguments.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    warnings.formatwarning = lambda message, *_, **__: f"segexplore: {message}\n"
    try:
        if arguments.command == "lab":
            _lab(arguments.file, rest)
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
    fit.add_argument(
        "--method", help="grid or cohesion; with dates: grid, citcc, trinmf or baseline"
    )
    fit.add_argument("--n-segments", type=int, metavar="N", help="default: the text decides")
    fit.add_argument("--n-topics", type=int, metavar="N", help="for a text with dates")
    fit.add_argument("--within", metavar="COLUMN", help="such as source: texts side by side")
    fit.add_argument("--by", metavar="COLUMN", help="such as speaker: group its values")
    fit.add_argument("--seed", type=int, help="default: 0")
    return parser


def _fit(arguments: argparse.Namespace) -> None:
    from segexplore.exploration.opening import result_of
    from segexplore.storage.files import write_csv

    outputs = arguments.output or [Path(f"{arguments.file.resolve().stem}.segx")]
    for output in outputs:
        if output.suffix.lower() not in _OUTPUTS:
            raise SegexploreError(
                f"Cannot write {output}: the output must end in {', '.join(_OUTPUTS)}."
            )
        if output.resolve() == arguments.file.resolve():
            raise SegexploreError(f"{output} is the input. Choose another output with -o.")
        if output.exists() and not arguments.force:
            raise SegexploreError(
                f"{output} exists. Choose another output with -o, or replace it with --force."
            )
    options = {
        name: value
        for name in _READING + _FITTING
        if (value := getattr(arguments, name)) is not None
    }
    if arguments.quiet and arguments.file.suffix.lower() != ".segx":
        options["progress"] = False
    result = result_of(arguments.file, **options)
    for output in outputs:
        if output.suffix.lower() == ".segx":
            result.save(output)
        elif output.suffix.lower() == ".html":
            result.to_html(output, include_text=not arguments.no_text)
        else:
            write_csv(result.segments, output)
    print(repr(result), *(f"Wrote {output}" for output in outputs), sep="\n")


def _lab(file: Path | None, lab_options: list[str]) -> None:
    import nbformat
    from jupyterlab.labapp import LabApp

    if file is not None and not file.exists():
        raise SegexploreError(f"There is no file or folder {file}.")
    call = "" if file is None else repr(str(file))
    notebook = nbformat.v4.new_notebook(
        cells=[
            nbformat.v4.new_markdown_cell("Choose **Run ▸ Run All Cells** to open the explorer."),
            nbformat.v4.new_code_cell(
                f"import segexplore as sx\n\nexplorer = sx.explore({call})\nexplorer"
            ),
        ],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    stem = "explore" if file is None else f"explore-{file.stem}"
    path = Path(f"{stem}.ipynb")
    numbers = count(2)
    while path.exists():
        path = Path(f"{stem}-{next(numbers)}.ipynb")
    with path.open("x", encoding="utf-8") as opened:
        nbformat.write(notebook, opened)
    LabApp.launch_instance([str(path), *lab_options])
