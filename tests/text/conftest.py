import pytest

import segexplore as sx


@pytest.fixture
def read(tmp_path):
    def read(paragraphs, **options):
        (tmp_path / "text.txt").write_text("\n\n".join(paragraphs), encoding="utf-8")
        return sx.read(tmp_path / "text.txt", language="english", **{"unit": "paragraph"} | options)

    return read
