"""Messages go to stderr, so that stdout holds results alone."""

import sys

from gridhouse.core.message import Message
from gridhouse.text.language import say


def tell(message: Message | str, end: str = "\n") -> None:
    text = say(message) if isinstance(message, Message) else message
    print(text, end=end, file=sys.stderr, flush=True)
