"""What is asked before a range is shared or merged."""

from collections.abc import Sequence
from gettext import gettext as tr

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from app import wording
from app.gui.widgets.dialog import Dialog, paragraph
from app.gui.widgets.text import Label
from app.wording import backups as words
from index.model.text import NAME_LETTERS
from index.sharing.senders import MergePreview


class ShopNameDialog(Dialog):
    """Some paragraphs, and a shop's name to confirm."""

    def __init__(
        self, parent: QWidget, title: str, confirm: str, paragraphs: Sequence[QWidget], question: str, name: str
    ) -> None:
        super().__init__(parent, title, confirm)
        self.name = QLineEdit(name, maxLength=NAME_LETTERS)
        self.name.setAccessibleName(question)
        for widget in (*paragraphs, Label(question, "quiet"), self.name):
            self.column.addWidget(widget)
        self.name.setFocus()


def before_merge(parent: QWidget, preview: MergePreview) -> ShopNameDialog:
    facts = {"products": wording.products(preview.manifest.products), "time": words.moment(preview.manifest.made_at)}
    effect = (
        tr("Their codes, prices and stock are kept beside your own, which are never changed.")
        if preview.provider.id is None
        else tr("Those from their earlier file are updated, or removed if they are no longer listed.")
    )
    paragraphs = [
        paragraph(tr("{products}, saved on {time}").format(**facts), "strong"),
        paragraph(f"{effect} {tr('The Edit menu can undo the merge.')}"),
    ]
    if preview.newer_merged:
        warning = tr("You have merged a newer file of theirs, saved on {}. This one would take their products back.")
        paragraphs.append(paragraph(warning.format(words.moment(preview.newer_merged)), "caution"))
    confirm = tr("Merge the older file") if preview.newer_merged else tr("Merge")
    question = tr("Their name, as your staff know them")
    dialog = ShopNameDialog(
        parent, tr("Merge another shop's range"), confirm, paragraphs, question, preview.provider.name
    )
    if preview.newer_merged:
        dialog.cancel.setDefault(True)
    return dialog


class ShareDialog(ShopNameDialog):
    def __init__(self, parent: QWidget, shop_name: str) -> None:
        self.prices = QCheckBox(tr("Include our selling &prices"))
        self.stock = QCheckBox(tr("Include each product's total in &stock"))
        holds = tr(
            "Another shop can search your range beside its own. "
            "The file has your listed products, their details, public fields and photos."
        )
        lacks = tr("It never has costs, suppliers' prices, private fields, locations, history or photos' metadata.")
        parts = [paragraph(holds), paragraph(lacks, "quiet"), self.prices, self.stock]
        super().__init__(
            parent, tr("Share our range"), tr("Save as…"), parts, tr("Your shop's name, as they will see it"), shop_name
        )
