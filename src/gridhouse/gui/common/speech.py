"""What a screen reader is told, beyond the names of controls."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent


def announce(source: QObject, text: str) -> None:
    if text.strip():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text.strip()))
