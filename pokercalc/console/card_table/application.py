"""The card table's terminal side: the screen, the mouse and the keys."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from pokercalc.commands.session import Session
from pokercalc.console.card_table.canvas import Canvas, Target
from pokercalc.console.card_table.looks import table_style
from pokercalc.console.card_table.scene import paint
from pokercalc.console.card_table.state import BUTTONS, CardTable

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_WHEEL = {MouseEventType.SCROLL_UP: -3, MouseEventType.SCROLL_DOWN: 3}
_ESCAPE_WAIT = 0.05  # seconds for telling the Esc key from the start of a sequence


class _Felt(UIControl):
    """The whole screen. It turns clicks and keys into the table's actions."""

    def __init__(self, state: CardTable, *, colour: bool, unicode: bool) -> None:
        self.state = state
        self.colour = colour
        self.canvas = Canvas(0, 0, unicode=unicode)

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        self._repaint(width, height)
        return UIContent(self.canvas.row, line_count=height, show_cursor=False)

    def _repaint(self, width: int, height: int) -> None:
        self.canvas = Canvas(width, height, unicode=self.canvas.unicode)
        paint(self.canvas, self.state, colour=self.colour)

    def act(self, action: Callable[[CardTable], None]) -> None:
        if self.state.leaving:
            return
        self.state.attempt(action)
        if self.state.leaving:
            get_app().exit()
        # Input can come faster than frames, and the next click must find the new targets.
        self._repaint(self.canvas.columns, self.canvas.rows)

    def mouse_handler(self, mouse_event: MouseEvent) -> None:
        target = self.canvas.target_at(*mouse_event.position)
        if mouse_event.event_type in _WHEEL:
            self.scroll(_WHEEL[mouse_event.event_type])
        elif mouse_event.event_type is not MouseEventType.MOUSE_DOWN:
            return
        elif self.state.page is not None:
            self.close_page()
        elif mouse_event.button is MouseButton.RIGHT:
            self.act(lambda state: state.renew(target))
        elif mouse_event.button is not MouseButton.MIDDLE:
            self.act(lambda state: state.press(target))

    def close_page(self) -> None:
        self.state.page = None
        self._repaint(self.canvas.columns, self.canvas.rows)

    def scroll(self, lines: int) -> None:
        self.state.scroll = max(self.state.scroll + lines, 0)

    def turn_page(self, pages: int) -> None:
        self.scroll(pages * max(self.canvas.rows - 3, 1))

    def move_focus(self, right: int, down: int) -> None:
        self.state.focus = self.canvas.neighbour(self.state.focus, right, down)

    def cycle_focus(self, step: int) -> None:
        """Go to the next of the tiles, the board, the seats and each button."""
        stops = [t for t in self.canvas.targets if t.kind == "button" or t[1:] == (0, 0)]
        focus = self.state.focus
        here = focus if focus.kind == "button" else Target(focus.kind, 0)
        if stops:
            self.state.focus = stops[
                (stops.index(here) + step) % len(stops) if here in stops else 0
            ]


def _key_bindings(felt: _Felt) -> KeyBindings:
    bindings, state = KeyBindings(), felt.state
    reading = Condition(lambda: state.page is not None)
    playing = Condition(lambda: state.page is None)
    always = Condition(lambda: True)

    def bind(keys: str, action: Callable[[], None], when: Condition = playing) -> None:
        for key in keys.split():
            bindings.add(key, filter=when, eager=True)(lambda event: action())

    for key, (right, down) in _ARROWS.items():
        bind(key, partial(felt.move_focus, right, down))
        bind(key, partial(felt.scroll, down), reading)
    for button in BUTTONS:
        press = partial(felt.act, partial(CardTable.run_button, button=button))
        bind(f"{button.key} {button.key.upper()}", press)
    bind("tab", partial(felt.cycle_focus, 1))
    bind("s-tab", partial(felt.cycle_focus, -1))
    bind("enter c-j space", partial(felt.act, lambda state: state.press(state.focus)))
    bind("n N", partial(felt.act, lambda state: state.renew(state.focus)))
    bind("? f1", partial(felt.act, CardTable.self_help))
    bind("escape", partial(felt.act, CardTable.exit))
    bind("c-c c-d <sigint>", partial(felt.act, CardTable.exit), always)
    bind("c-z", lambda: get_app().suspend_to_background(), always)
    bind("escape enter c-j q Q", felt.close_page, reading)
    bind("pageup", partial(felt.turn_page, -1), reading)
    bind("pagedown space", partial(felt.turn_page, 1), reading)
    return bindings


def run(session: Session, *, colour: bool, unicode: bool) -> None:
    """Show the card table until the user leaves it, then print the reports made there."""
    state = CardTable(session)
    felt = _Felt(state, colour=colour, unicode=unicode)
    application: Application[None] = Application(
        Layout(Window(felt)),
        style=table_style(colour=colour),
        include_default_pygments_style=False,
        key_bindings=_key_bindings(felt),
        full_screen=True,
        mouse_support=True,
    )
    application.ttimeoutlen = _ESCAPE_WAIT
    application.run(set_exception_handler=False)
    for report in state.reports:
        session.host.show(report)
