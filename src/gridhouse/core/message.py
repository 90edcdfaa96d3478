"""Words for the player, kept apart from their language until they are shown."""

from collections.abc import Callable


class Message:
    """An English template and its values. `gridhouse.text.language.say` translates it.

    A value may be another message, or a tuple, which is worded as a list: "1, 5 and 9".
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str]) -> str:
        values = {name: _render(value, translate) for name, value in self.values.items()}
        return translate(self.template).format_map(values)

    def __str__(self) -> str:
        return self.render(str)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


def _render(value: object, translate: Callable[[str], str]) -> object:
    if isinstance(value, tuple):
        *most, last = value
        if most:
            listed = most[0]
            for item in most[1:]:
                listed = Message("{first}, {second}", first=listed, second=item)
            last = Message("{most} and {last}", most=listed, last=last)
        value = last
    return value.render(translate) if isinstance(value, Message) else value


def printable(text: str, limit: int = 40) -> str:
    """Someone else's text, made short and safe to quote on a terminal."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:limit])
    return shown + "…" if len(text) > limit else shown


def one_line(text: str, limit: int) -> str:
    """What someone typed, with single spaces and nothing unprintable."""
    words = ("".join(filter(str.isprintable, word)) for word in text.split())
    return " ".join(filter(None, words))[:limit].rstrip()
