"""The Help menu."""

from functools import partial
from gettext import gettext as tr
from importlib.metadata import version

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QWidget

from app import wording
from app.gui.session import Session
from app.gui.widgets.actions import action
from app.gui.widgets.dialog import tell
from app.gui.widgets.files import choose_folder
from app.gui.widgets.marking_view import MarkingView
from app.wording.failures import log_path
from descriptors.learned import model


def help_actions(session: Session, window: QWidget) -> list[QAction | None]:
    about = action(window, tr("&About Swatchmatch"), partial(_tell_about, session, window))
    about.setMenuRole(QAction.MenuRole.AboutRole)
    return [
        action(window, tr("&Getting a good match"), partial(_advise, window), QKeySequence.StandardKey.HelpContents),
        None,
        action(window, tr("Take the &model from a folder…"), partial(_take_model, session, window)),
        action(window, tr("Show the error &log's folder"), show_log),
        about,
    ]


def show_log() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(log_path().parent))


def _advise(window: QWidget) -> None:
    advice = (
        tr("Fill the frame with the material, hold the phone square to it, and keep glare off it."),
        tr("Mark the material: a box, four corners for a floor seen at an angle, or a line round a broken piece."),
        MarkingView.keys_hint(),
        tr("Lay white paper beside the piece and use “Pick white” on it, to tell one design's colours apart."),
        wording.shade_warning(),
    )
    tell(window, tr("Getting a good match"), "\n\n".join(advice))


def _take_model(session: Session, window: QWidget) -> None:
    if folder := choose_folder(window, tr("Choose the folder that holds {}").format(model.FILE_NAME), "model"):
        ready = partial(tell, window, tr("The model is in place"), tr("“Best match” can be used now."))
        session.importing.run(model.copy_from(folder), lambda _: ready(), session.failed.emit)


def _tell_about(session: Session, window: QWidget) -> None:
    about = tr("Finds materials by their looks. It works offline, and your pictures stay on this computer.")
    place = tr("This catalogue is in {}").format(session.shop.folder)
    tell(window, f"Swatchmatch {version('swatchmatch')}", f"{about}\n\n{place}")
