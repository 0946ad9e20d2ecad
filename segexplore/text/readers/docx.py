"""Word documents."""

import io

from segexplore.text.readers import html
from segexplore.text.readers.base import Document, File, optional


def read(file: File) -> Document:
    file.archive().close()  # checks its size
    converted = optional("mammoth").convert_to_html(
        io.BytesIO(file.data),
        convert_image=lambda _: [],
        style_map="p[style-name='Title'] => h1:fresh",
    )
    return Document(html.blocks_of(converted.value))
