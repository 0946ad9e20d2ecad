"""The documents behind the selection: a segment's, a keyword's snippets, or one in full."""

from html import escape

import numpy as np

from segexplore.text.concordance import occurrence_units
from segexplore.text.wording import plural
from segexplore.views import markup
from segexplore.widgets.canvas import Panel
from segexplore.widgets.reader import Pages, passages, reader_view, snippets
from segexplore.widgets.topics.state import Scene, TimelineState


def topic_reader_view(state: TimelineState) -> Panel:
    actions = {
        "term": lambda term: state.look(term=term),
        "unit": lambda unit: state.change(document=unit),
        "part": lambda ids: state.select(*ids),
    }
    return reader_view(
        state, lambda: (state.view, state.scene.document), lambda: _pages(state.scene), actions
    )


def _pages(scene: Scene) -> Pages:
    collection, contents = scene.collection, scene.collection.text
    topic, segment, term = scene.view.topic, scene.view.segment, scene.view.term
    if topic is None:
        links = [
            f"<div>{markup.link(f'{t} {collection.title(t)}', 'part', [t])}</div>"
            for t in range(len(collection.topics))
        ]
        advice = (
            "Click a keyword, a segment or a topic's name. Drag across the picture to zoom in time."
        )
        return Pages(
            lambda _: markup.hint(advice) + f'<div class="sx-columns">{"".join(links)}</div>'
        )

    documents, keywords = (
        collection.documents(topic, segment),
        collection.segmentations[topic].keywords,
    )
    title = f"Topic {topic}: {collection.title(topic)}"
    terms = collection.topics[topic].top_terms if segment is None else keywords[segment]
    if segment is not None:
        title += f" · {collection.dates(topic, segment)}"
    if scene.document is not None:
        back = markup.heading(title, markup.button("Back", "unit"))
        return passages(contents, [scene.document], () if term is None else {term}, lambda _: back)

    listed = ", ".join(
        markup.link(contents.tokens.words[t], "term", t) for t in terms[:20].tolist()
    )
    below = f"<div>Keywords: {listed}</div>" + markup.hint(collection.notes.get(topic, ""))
    if term is not None:
        units = occurrence_units(contents, term)
        units = units[np.isin(units, documents)]
        count = escape(f"“{contents.tokens.words[term]}” occurs {plural(len(units), 'time')} here")
        back = markup.button("All documents", "term")
        return snippets(
            contents, term, units, lambda pager: markup.heading(title, count, back, pager) + below
        )

    def openings(page: slice) -> list[str]:
        texts = ((unit, contents.texts[unit]) for unit in documents[page].tolist())
        return [
            markup.snippet(contents, unit, text[:200] + "…" * (len(text) > 200), "", "")
            for unit, text in texts
        ]

    size = plural(len(documents), "document")
    return Pages(lambda pager: markup.heading(title, size, pager) + below, len(documents), openings)
