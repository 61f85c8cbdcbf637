"""DataFrames and Parquet files, whose header is known and whose columns have types."""

import io
from typing import TYPE_CHECKING

import numpy as np

from isopleth.errors import InputError
from isopleth.tables.grids import as_cell
from isopleth.tables.limits import MAX_BYTES, MAX_CELLS, MAX_TEXT_CELLS, check_shape, check_size

if TYPE_CHECKING:
    import pandas as pd


def read_parquet(content: bytes, name: str) -> pd.DataFrame:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(io.BytesIO(content))
        check_shape(name, file.metadata.num_rows, file.metadata.num_columns, MAX_CELLS)
        groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
        check_size(name, sum(group.total_byte_size for group in groups), MAX_BYTES, "bytes when unpacked")
        return file.read().to_pandas()
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{name} cannot be opened as Parquet: {error}") from None


def frame_columns(frame: pd.DataFrame, name: str) -> tuple[list[str], list[np.ndarray]]:
    """Each column's header and cells. An index that has a name is a column too."""
    check_shape(name, len(frame), len(frame.columns), MAX_CELLS)
    check_size(name, len(frame) * sum(dtype.kind not in "fiu" for dtype in frame.dtypes), MAX_TEXT_CELLS, "text cells")
    frame = frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)
    return list(map(_header, frame.columns)), [_cells(series) for _, series in frame.items()]


def _header(label: object) -> str:
    """pandas fills the gaps in a header of two rows with "Unnamed: 3_level_0"."""
    parts = map(str, label if isinstance(label, tuple) else (label,))
    return " ".join(part for part in parts if "_level_" not in part).strip()


def _cells(series: pd.Series) -> np.ndarray:
    if series.dtype.kind in "fiu":
        return series.to_numpy(dtype=float, na_value=np.nan)
    values = zip(series.tolist(), series.isna().tolist(), strict=True)
    return np.array(["" if missing else as_cell(value) for value, missing in values], dtype=object)
