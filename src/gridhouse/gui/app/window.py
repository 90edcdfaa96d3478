"""The main window: it switches between pages and games."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from gridhouse import catalog
from gridhouse.catalog import ui_of
from gridhouse.core.game_spec import GameSpec, TwoPlayerSpec
from gridhouse.core.launch_request import LaunchRequest
from gridhouse.core.message import Message
from gridhouse.core.saved_game import SavedGame
from gridhouse.gui.app import menus
from gridhouse.gui.app.appearance import Appearance
from gridhouse.gui.app.background import Background
from gridhouse.gui.app.banner import Banner
from gridhouse.gui.app.file_actions import FileActions
from gridhouse.gui.app.game_starter import GameStarter
from gridhouse.gui.app.home_page import RECENT, home_page
from gridhouse.gui.app.menus import Menus
from gridhouse.gui.audio.playback import Sounds
from gridhouse.gui.pages.game_page import GamePage
from gridhouse.gui.pages.navigator import ImportSource, StudyRequest
from gridhouse.gui.pages.page_stack import PageStack
from gridhouse.gui.pages.session_controller import SessionController
from gridhouse.gui.pages.tool_page import ToolPage
from gridhouse.gui.theme import SMALLEST_WINDOW
from gridhouse.gui.theme.drawing import PaintFunction
from gridhouse.gui.widgets.commands import Command
from gridhouse.gui.widgets.file_dialogs import FileType
from gridhouse.gui.widgets.layouts import column
from gridhouse.i18n.language import translate
from gridhouse.play.session import Session
from gridhouse.storage.autosave import Autosave
from gridhouse.storage.player_settings import change_player_settings
from gridhouse.storage.saves import UnfinishedGame
from gridhouse.storage.store import Store

if TYPE_CHECKING:
    from gridhouse.gui.library.page import LibraryView
    from gridhouse.gui.network.manager import NetworkManager
    from gridhouse.library.games import Library
    from gridhouse.library.importing import Source
    from gridhouse.library.search import Query

_UNEXPOSED_DELAY = 300  # milliseconds; on Wayland one late frame also counts as unexposed
_FIRST_SIZE, _FRAME = QSize(1000, 720), QSize(10, 40)


class Window(QMainWindow):
    """The program's only window. Pages use it through `Navigator`."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._banner = Banner()
        self.store = Store(folder, self.warn)
        self.sounds = Sounds(self.store.settings)
        self.file_actions = FileActions(self, self)
        self.pages = PageStack()
        self.game_id = catalog.GAME_IDS[0]
        """The game that the menus act on: the one in view, or else the one last shown."""
        self._overlay_has_game = False
        self.controller: SessionController[Any] | None = None
        self._starter = GameStarter(self, self)
        self.puzzle_provider = self._starter.provider
        self._unexposed = QTimer(self, singleShot=True, interval=_UNEXPOSED_DELAY)
        self._unexposed.timeout.connect(partial(self._set_exposed, False))
        background = Background()
        self._layout = column(self._banner, self.pages, gap=0)
        self._layout.setStretch(1, 1)
        self._network: NetworkManager | None = None
        self._library_view: LibraryView | None = None
        background.setLayout(self._layout)
        self.setCentralWidget(background)
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setMinimumSize(*SMALLEST_WINDOW)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self.restoreGeometry(QByteArray.fromBase64(self.store.settings.general.geometry.encode()))
        self._appearance = Appearance(self, background, self.store.settings, self.warn)
        self._appearance.apply_language()
        self._appearance.apply_theme()
        self._banner.retranslate()
        self.menus = self._build_menus()
        self.pages.current_changed.connect(self._on_page_changed)

    def warn(self, message: Message) -> None:
        self._banner.warn(message)

    @property
    def network(self) -> "NetworkManager":
        """The network manager, which is imported on first use to keep start-up short."""
        if self._network is None:
            from gridhouse.gui.network.manager import NetworkManager

            self._network = NetworkManager(self, self)
        return self._network

    @property
    def is_in_room(self) -> bool:
        return bool(self._network and self._network.session)

    @property
    def library(self) -> "Library":
        from gridhouse.library.games import Library

        return Library(self.store.database, catalog)

    @property
    def game_in_view(self) -> GameSpec[Any] | None:
        """The game being shown. None on Home, and on a general page opened from it."""
        in_view = self._overlay_has_game or isinstance(self.pages.base, GamePage)
        return catalog.game(self.game_id) if in_view else None

    def add_bar(self, bar: QWidget) -> None:
        self._layout.insertWidget(1, bar)

    # Starting and resuming games

    def start(self, request: LaunchRequest) -> None:
        game = catalog.game(request.game)
        self.game_id = game.id
        if request.file:
            if self.pages.base is None:
                self.go_home()
            self.file_actions.open(Path(request.file), game)
        elif request.daily:
            self._starter.start_daily(game, request.daily, request)
        elif not request.new and self.controller and self.unsaved(game):
            self.show_controller(self.controller)
        elif not request.new and (unfinished := self.store.in_progress(game)):
            self.resume(game, unfinished)
        else:
            self._starter.start(game, request)

    def start_saved(self, saved: SavedGame) -> None:
        game = catalog.game(saved.game)
        self._play(game, self.store.begin(game, saved))

    def begin_from_file(self, saved: SavedGame) -> None:
        game = catalog.game(saved.game)
        self._play(game, self.store.begin_from_file(game, saved))

    def resume(self, game: GameSpec[Any], unfinished: UnfinishedGame) -> None:
        self._play(game, self.store.resume(game, unfinished))

    def abandon(self, game: GameSpec[Any], unfinished: UnfinishedGame) -> None:
        self.store.abandon(game, unfinished)
        self.go_home()

    def unsaved(self, game: GameSpec[Any]) -> Session[Any] | None:
        """This game's session, if saving it failed and so it exists only in memory."""
        controller = self.controller
        failing = controller and controller.autosave and controller.autosave.failing
        if controller and failing and controller.game is game and not controller.session.ending:
            return controller.session
        return None

    def _play_another(self) -> None:
        """Do what the game's own button does, which knows a child's game from another."""
        if isinstance(page := self.pages.current, GamePage) and page.session.can_restart:
            page.start_new_game()
        else:
            self.start(LaunchRequest(self.game_id, new=True))

    def _play(self, game: GameSpec[Any], autosave: Autosave[Any]) -> None:
        autosave.on_recovery = self._banner.clear_save_warning
        self.show_controller(SessionController(game, autosave))

    def show_controller(self, controller: SessionController[Any]) -> None:
        self.controller, self.game_id = controller, controller.game.id
        self.pages.set_base(partial(ui_of(controller.game.id).page, self, controller))

    # Pages

    def go_home(self, limit: int = RECENT) -> None:
        self.pages.set_base(partial(home_page, self, limit))

    def go_back(self) -> None:
        if isinstance(self.pages.base, GamePage):
            self.pages.go_back()
        else:
            self.go_home()

    def show_options(self, game_id: str) -> None:
        from gridhouse.gui.app.options_page import options_page

        self.show_game_page(game_id, partial(options_page, self, catalog.game(game_id)))

    def show_two_people(self) -> None:
        """Show New game with two people as the players, for the last game for two."""
        games = map(catalog.game, (self.game_id, *catalog.GAME_IDS))
        game = next(one for one in games if isinstance(one, TwoPlayerSpec))
        change_player_settings(self.store.settings, game, mode="human")
        self.show_options(game.id)

    def show_calendar(self) -> None:
        from gridhouse.gui.app.calendar_page import calendar_page

        self.show_overlay(partial(calendar_page, self, date.today()))

    def show_profiles(self) -> None:
        from gridhouse.gui.app.profiles_page import profiles_page

        self.show_overlay(partial(profiles_page, self))

    def show_rules(self, game_id: str) -> None:
        from gridhouse.gui.app.help_pages import rules_page

        game, base = catalog.game(game_id), self.pages.base
        is_in_play = isinstance(base, GamePage) and base.controller.game is game
        self.show_game_page(game_id, partial(rules_page, self, game, is_in_play=is_in_play))

    def show_shortcuts(self) -> None:
        from gridhouse.gui.app.help_pages import shortcuts_page

        self.show_overlay(partial(shortcuts_page, self))

    def show_about(self) -> None:
        from gridhouse.gui.app.help_pages import about_page

        self.show_overlay(partial(about_page, self))

    def show_settings(self) -> None:
        from gridhouse.gui.app.settings_page import settings_page

        self.show_overlay(lambda: settings_page(self, self.change_general, self.menus.mute.toggled))

    def show_statistics(self) -> None:
        from gridhouse.gui.app.statistics_page import statistics_page

        self.show_overlay(partial(statistics_page, self, self.game_id))

    def show_library(self, query: "Query | None" = None, sources: "Sequence[Source]" = ()) -> None:
        from gridhouse.gui.library.page import LibraryPage, LibraryView

        if query is not None or self._library_view is None:
            self._library_view = LibraryView(query) if query else LibraryView()
        view, once = self._library_view, iter([sources])  # a rebuilt page must not import again
        self._overlay_has_game = False
        self.show_overlay(lambda: LibraryPage(self, view, next(once, ())))

    def show_study(self, game_id: str, request: StudyRequest) -> None:
        if build := ui_of(game_id).study_page:
            once, again = iter([request]), StudyRequest(back=request.back)
            self.show_game_page(game_id, lambda: build(self, next(once, again)))

    def review_finished(self, game: GameSpec[Any], session: Session[Any]) -> None:
        self.show_controller(SessionController(game, session))
        if isinstance(page := self.pages.current, GamePage):
            page.review()

    def show_host_page(self) -> None:
        from gridhouse.gui.network.host_page import host_page

        self.show_overlay(partial(host_page, self, self.network, self.game_id))

    def show_join_page(self, invitation: str = "") -> None:
        from gridhouse.gui.network.join_page import join_page

        self.show_overlay(partial(join_page, self, self.network, invitation))

    def show_import(self, game_id: str, source: ImportSource) -> None:
        self.file_actions.import_source(catalog.game(game_id), source)

    def paste(self) -> None:
        self.file_actions.paste()

    def choose_file(self) -> None:
        self.file_actions.choose()

    def save_picture(self, painting: PaintFunction) -> None:
        self.file_actions.save_picture(painting)

    def save_file(
        self, kinds: Sequence[FileType], write: Callable[[Path, FileType], object]
    ) -> None:
        self.file_actions.save(kinds, write)

    def show_overlay(self, build: Callable[[], QWidget]) -> None:
        self.pages.show_overlay(build)

    def show_game_page(self, game_id: str, build: Callable[[], QWidget]) -> None:
        self.game_id, self._overlay_has_game = game_id, True
        self.pages.show_overlay(build)

    def _build_menus(self) -> Menus:
        handlers: dict[Command, Callable[[], object]] = {
            menus.NEW: self._play_another,
            menus.OPTIONS: lambda: self.show_options(self.game_id),
            menus.DAILY: lambda: self.start(LaunchRequest(self.game_id, daily=date.today())),
            menus.CALENDAR: self.show_calendar,
            menus.HOST: self.show_host_page,
            menus.JOIN: self.show_join_page,
            menus.IMPORT: self.file_actions.open_import_page,
            menus.PASTE: self.paste,
            menus.OPEN: self.choose_file,
            menus.SAVE_AS: self.file_actions.save_as,
            menus.QUIT: self.close,
            menus.HOME: self.go_home,
            menus.LIBRARY: self.show_library,
            menus.STATISTICS: self.show_statistics,
            menus.PROFILES: self.show_profiles,
            menus.SETTINGS: self.show_settings,
            menus.MUTE: lambda: self.change_general(muted=self.menus.mute.isChecked()),
            menus.FULL_SCREEN: self.toggle_full_screen,
            menus.RULES: lambda: self.show_rules(self.game_id),
            menus.SHORTCUTS: self.show_shortcuts,
            menus.ABOUT: self.show_about,
        }
        built = Menus(self.menuBar(), handlers)
        built.mute.setChecked(self.store.settings.general.muted)
        return built

    def _on_page_changed(self) -> None:
        self.puzzle_provider.cancel()  # the player no longer waits for it
        self._appearance.scale_new_page()
        page = self.pages.current
        if page is self.pages.base:
            self._overlay_has_game = False
        actions = page.menu_actions if isinstance(page, ToolPage) else []
        if isinstance(page, GamePage):
            self.game_id, actions = page.controller.game.id, page.menu_actions
            self.setWindowTitle(f"{translate(page.controller.game.title)} – Gridhouse")
        else:
            self.setWindowTitle("Gridhouse")
        has_daily = bool(catalog.game(self.game_id).daily_levels)
        self.menus.set_page_actions(
            actions, is_game=isinstance(page, GamePage), has_daily=has_daily
        )
        self._starter.refill_soon()

    # Profiles and settings

    def switch_profile(self, profile_id: str) -> None:
        """Go to another profile's Home. A room is left as when the window closes."""
        if self.controller and self.unsaved(self.controller.game):
            self.warn(Message("Your game could not be saved, so the profile was not switched."))
            return
        self.pages.set_base(QWidget)  # a page may store its draft as it closes
        if self._network:
            self._network.close()
            self._network.deleteLater()
        self.controller = self._network = self._library_view = None
        self.store = self.store.for_profile(profile_id)
        self.store.profiles.make_current(profile_id)
        self.go_home()

    def change_general(self, **values: object) -> None:
        self.store.settings.change("general", **values)
        self.menus.mute.setChecked(self.store.settings.general.muted)
        self.sounds.follow_settings()
        self._appearance.apply_theme()
        if "language" in values:
            self._appearance.apply_language()
            self._banner.retranslate()
            self.menus.remove()
            self.menus = self._build_menus()
            if self._network:
                self._network.retranslate()
            game_id, has_game = self.game_id, self._overlay_has_game
            self.pages.rebuild()
            self.game_id, self._overlay_has_game = game_id, has_game

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    # Events

    def focusNextPrevChild(self, forward: bool) -> bool:
        with self.pages.plain_tab_order():
            return super().focusNextPrevChild(forward)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._appearance.apply_theme()

    def showEvent(self, _: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        """Notice when the window is hidden. Wayland reports that only as a lack of exposure."""
        if event.type() == QEvent.Type.Expose and self.windowHandle().isExposed():
            self._unexposed.stop()
            self._set_exposed(True)
        elif event.type() == QEvent.Type.Expose:
            self._unexposed.start()
        return False

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.WindowStateChange:
            self._set_exposed(True)

    def _set_exposed(self, exposed: bool) -> None:
        if isinstance(page := self.pages.current, GamePage):
            page.controller.set_visible(exposed and self.isVisible() and not self.isMinimized())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.file_actions.open_mime_data(event.mimeData())

    def closeEvent(self, _: QCloseEvent) -> None:
        self._starter.close()
        if self._network:
            self._network.close()
        self.sounds.close()
        geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.store.settings.change("general", geometry=geometry)
