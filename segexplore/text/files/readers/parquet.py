"""Parquet, whose columns bring their own names and types."""

import io

import pandas as pd

from segexplore.text.files.readers.base import Document, File, optional
from segexplore.text.limits import ROWS, check_bytes


def read(file: File) -> Document:
    stored = optional("pyarrow.parquet").ParquetFile(io.BytesIO(file.data))
    ROWS.check(stored.metadata.num_rows)
    columns: dict[str, list[object]] = {}
    size = 0
    # A repeated text is stored only once, so the true size shows only as the rows are read.
    for batch in stored.iter_batches(batch_size=1000):
        size += batch.nbytes
        check_bytes(file.name, size, verb="unpacks to")
        flat = optional("pyarrow").Table.from_batches([batch]).flatten()
        for name, values in flat.to_pydict().items():
            columns.setdefault(name, []).extend(values)
    return Document(
        table=pd.DataFrame({name: pd.Series(own, dtype=object) for name, own in columns.items()})
    )
