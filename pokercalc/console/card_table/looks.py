"""The card table's colours, and what stands in for them on a plain terminal."""

from __future__ import annotations

from prompt_toolkit.styles import Style

from pokercalc.views.themes import EASY_EYE

_PAGE = {
    "page": f"#{EASY_EYE.base.ink} bg:#{EASY_EYE.base.paper}",
    **{f"page-{name}": f"#{EASY_EYE.look(name).ink}" for name in EASY_EYE.styles},
    "page-strong": "bold",
}
_COLOURED = {
    "felt": "#ffffff bg:#458b74 bold",  # X11's aquamarine4
    "felt-dim": "#d7ffd7 nobold",
    "felt-red": "#ffd7d7",
    "felt-strong": "#ffffaf",
    "felt-bad": "#ffffff bg:#af0000",
    "lit": "#5f0000 bg:#d7875f bold",
    "shade": "#ffd7af bg:#5f0000 bold",
    "red-tile": "bg:#ff8787",
    "orange-tile": "bg:#ffaf5f",
    "yellow-tile": "bg:#ffff5f",
    "green-tile": "bg:#87ff87",
    "blue-tile": "bg:#87afff",
    "purple-tile": "bg:#d787ff",
    "card": "bg:#eeeeee",
    "card-back": "#ffffff bg:#00005f bold",
    "red-ink": "#af0000 bold",
    "black-ink": "#000000 bold",
    "button": "#000000 bg:#d0d0d0",
    "dark-button": "#000000 bg:#b2b2b2",
    "selected": "bg:#ffffff",
    "focus": "underline",
    **_PAGE,
}
_PLAIN = {"focus": "reverse", "selected": "bold", "felt-bad": "bold", "page-strong": "bold"}


def table_style(*, colour: bool) -> Style:
    return Style.from_dict(_COLOURED if colour else _PLAIN)
