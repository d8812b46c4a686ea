"""The pictures of an Excel workbook: those that float over a worksheet, and those placed in cells."""

from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

from index.sheets.files.cells import CellPicture
from index.sheets.files.package import Link, Package, attribute
from index.sheets.files.placement import Edge, Floating

EMUS_IN_A_POINT = 12700
_RICH_LINKS = "xl/richData/richValueRel.xml"
_WPS_PICTURES = "xl/cellimages.xml"


def floating_pictures(package: Package, worksheet_part: str) -> Iterator[Floating]:
    for kind, drawing in package.links(worksheet_part).values():
        if kind == "drawing":
            links = package.links(drawing)
            for anchor in package.elements(drawing, "twoCellAnchor", "oneCellAnchor", "absoluteAnchor"):
                for blip in anchor.iterfind(".//{*}blip"):
                    if picture := _linked(package, links, attribute(blip, "embed")):
                        yield Floating(picture, int(anchor.findtext("{*}from/{*}col") or 0), *_edges(anchor))


def rich_value_pictures(package: Package) -> dict[str, CellPicture]:
    """Excel's "place in cell", by the cell's `vm`. That leads through four lists, each giving a place in the next."""
    metadata = package.tree("xl/metadata.xml")
    types = [each.get("name") for each in metadata.iterfind("{*}metadataTypes/*")]
    blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']/{*}bk")
    values = list(package.tree("xl/richData/rdrichvalue.xml"))
    structures = [[key.get("n") for key in each] for each in package.tree("xl/richData/rdrichvaluestructure.xml")]
    ids, links = [attribute(each, "id") for each in package.tree(_RICH_LINKS)], package.links(_RICH_LINKS)
    found = {}
    for number, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), start=1):
        with suppress(LookupError, ValueError):  # Not every rich value is a picture.
            value = values[int(blocks[int(record.attrib["v"])].findall(".//{*}rvb")[0].attrib["i"])]
            position = structures[int(value.attrib["s"])].index("_rvRel:LocalImageIdentifier")
            picture = _linked(package, links, ids[int(value.findall("{*}v")[position].text or "")])
            if picture and types[int(record.attrib["t"]) - 1] == "XLRICHVALUE":
                found[str(number)] = picture
    return found


def wps_pictures(package: Package) -> dict[str, CellPicture]:
    """WPS Office's pictures in cells, by the name that a DISPIMG formula gives."""
    links = package.links(_WPS_PICTURES)
    return {
        label.get("name", ""): picture
        for each in package.tree(_WPS_PICTURES)
        for label in each.iterfind(".//{*}cNvPr")
        if (picture := _linked(package, links, attribute(each.find(".//{*}blip"), "embed")))
    }


def _linked(package: Package, links: dict[str, Link], link: str) -> CellPicture | None:
    return package.picture(links[link].part) if link in links else None


def _edges(anchor: Element) -> tuple[Edge, Edge]:
    top = _edge(anchor.find("{*}from")) or Edge(0, _points(anchor.find("{*}pos"), "y"))
    return top, _edge(anchor.find("{*}to")) or Edge(top.row, top.below + _points(anchor.find("{*}ext"), "cy"))


def _edge(marker: Element | None) -> Edge | None:
    if marker is None:
        return None
    return Edge(int(marker.findtext("{*}row") or 0), float(marker.findtext("{*}rowOff") or 0) / EMUS_IN_A_POINT)


def _points(element: Element | None, name: str) -> float:
    return 0 if element is None else float(element.get(name, 0)) / EMUS_IN_A_POINT
