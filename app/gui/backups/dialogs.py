"""What is asked before a backup or a merge, and what is told afterwards."""

from collections.abc import Sequence
from gettext import gettext as tr

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from app import wording
from app.gui.widgets.dialog import Dialog, paragraph
from app.gui.widgets.text import Label
from app.wording import backups as words
from index.archives.limits import NAME_LETTERS
from index.sharing.merge import Offer

MOST_LINES = 1000


class ShopNameDialog(Dialog):
    """Some paragraphs, and a shop's name to confirm."""

    def __init__(
        self, parent: QWidget, title: str, confirm: str, paragraphs: Sequence[Label], question: str, name: str
    ) -> None:
        super().__init__(parent, title, confirm)
        self.name = QLineEdit(name, maxLength=NAME_LETTERS)
        self.name.setAccessibleName(question)
        for widget in (*paragraphs, Label(question, "quiet"), self.name):
            self.column.addWidget(widget)
        self.name.setFocus()


def before_backup(parent: QWidget, shop_name: str) -> ShopNameDialog:
    purpose = tr("Keep the file on another disk, or send it to a shop that is to search your range beside its own.")
    paragraphs = [paragraph(purpose), paragraph(words.contents_warning(), "caution")]
    question = tr("Your shop's name, for those who merge the file (optional)")
    return ShopNameDialog(parent, tr("Back up to a file"), tr("Save as…"), paragraphs, question, shop_name)


def before_merge(parent: QWidget, offer: Offer) -> ShopNameDialog:
    facts = {"products": wording.products(offer.manifest.products), "time": words.moment(offer.manifest.made_at)}
    effect = (
        tr("They are added beside your own, which are never changed, and are marked with where they came from.")
        if offer.provider.id is None
        else tr("Those from their earlier file are updated, or removed if they are no longer listed.")
    )
    paragraphs = [
        paragraph(tr("{products}, saved on {time}").format(**facts), "strong"),
        paragraph(f"{effect} {tr('The Edit menu can undo the merge.')}"),
    ]
    if offer.newer_merged:
        warning = tr("You have merged a newer file of theirs, saved on {}. This one would take their products back.")
        paragraphs.append(paragraph(warning.format(words.moment(offer.newer_merged)), "caution"))
    confirm = tr("Merge the older file") if offer.newer_merged else tr("Merge")
    question = tr("Show these products as coming from")
    dialog = ShopNameDialog(parent, tr("Merge a provider's file"), confirm, paragraphs, question, offer.provider.name)
    if offer.newer_merged:
        dialog.cancel.setDefault(True)
    return dialog


class ReportDialog(Dialog):
    def __init__(
        self, parent: QWidget | None, title: str, summary: str, lines: Sequence[str], confirm: str = ""
    ) -> None:
        super().__init__(parent, title, confirm)
        self.cancel.setText(tr("Close"))
        self.column.addWidget(paragraph(summary))
        more = [tr("And {:,} more.").format(len(lines) - MOST_LINES)] if len(lines) > MOST_LINES else []
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setPlainText("\n".join([*lines[:MOST_LINES], *more]))
        self.details.setAccessibleName(tr("Details"))
        if lines:
            self.column.addWidget(self.details, stretch=1)
            self.ask_for_size(720, 340)
