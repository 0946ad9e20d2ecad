"""A comparison as a record, and back. The keys are the file format."""

from dataclasses import replace

import msgspec

from segexplore.results.bookmark import Verdict
from segexplore.results.comparison.forms import Placed, Target
from segexplore.results.comparison.study import ComparedText, Entries, Problem, Study
from segexplore.storage.records import TextRecorder, grid_from, grid_record
from segexplore.storage.text_records import Record, text_from, text_record


def study_record(study: Study, record_of: TextRecorder) -> Record:
    texts = study.entries.texts
    return {
        "corpus": record_of(study.entries),
        "verdicts": list(study.verdicts.items()),
        "grids": [
            [texts[number].name, number, grid_record(level, record_of)]
            for number, level in study.grids.items()
        ],
    }


def study_from(record: Record) -> Study:
    return Study(
        _entries_from(record["corpus"]),
        dict(msgspec.convert(record["verdicts"], list[tuple[int, tuple[Verdict, ...]]])),
        {number: grid_from(grid) for _, number, grid in record["grids"]},
    )


def entries_record(entries: Entries) -> Record:
    return {
        "texts": [_compared_record(text) for text in entries.texts],
        "systems": entries.systems,
        "baselines": entries.baselines,
        "reference": entries.reference,
        "problems": entries.problems,
        "name": entries.name,
        "version": entries.version,
    }


def _entries_from(record: Record) -> Entries:
    return Entries(
        tuple(map(_compared_from, record["texts"])),
        msgspec.convert(record["systems"], tuple[str, ...]),
        msgspec.convert(record["baselines"], tuple[str, ...]),
        msgspec.convert(record["reference"], str | None),
        msgspec.convert(record["problems"], tuple[Problem, ...]),
        str(record["name"]),
        str(record["version"]),
    )


def _compared_record(text: ComparedText) -> Record:
    tokenized = text.target.tokenized
    return {
        "name": text.name,
        "units": list(text.target.units) if tokenized is None else None,
        "tokenized": None if tokenized is None else text_record(tokenized),
        "written": text.target.written,
        "placed": list(text.placed.items()),
    }


def _compared_from(record: Record) -> ComparedText:
    if record["tokenized"] is None:
        target = Target(msgspec.convert(record["units"], list[str]))
    else:
        tokenized = text_from(record["tokenized"])
        target = Target(tokenized.texts, tokenized=tokenized)
    placed = dict(msgspec.convert(record["placed"], list[tuple[str, Placed]]))
    return ComparedText(str(record["name"]), replace(target, written=record["written"]), placed)
