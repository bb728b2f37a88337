"""Read the homes on one Lianjia list page."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd
from selectolax.lexbor import LexborHTMLParser, LexborNode

from housekit.language import Phrase, tr
from housekit.tables.fields import take_fields
from housekit.tables.notes import Code
from housekit.tables.reading.decoding import decode

# Each column's type, and the field that fills it. The unit price is only the price over the area.
_COLUMNS = {
    "listing_id": ("object", ""),
    "title": ("object", ""),
    "estate": ("object", ""),
    "neighbourhood": ("object", ""),
    "area_m2": ("float64", "area"),
    "bedrooms": ("Int64", "bedrooms"),
    "living_rooms": ("Int64", "living rooms"),
    "orientation": ("object", "facing"),
    "decoration": ("object", "finish"),
    "lift": ("object", "lift"),
    "floor_level": ("object", "level"),
    "total_floors": ("Int64", "storeys"),
    "year_built": ("Int64", "year"),
    "building_type": ("object", "building"),
    "villa_type": ("object", "villa"),
    "near_subway": ("Int64", ""),
    "total_price_wan": ("float64", ""),
    "url": ("object", ""),
}
_DETAILS = ":is(.houseInfo, .positionInfo)"
_BARRIERS = {Phrase("a captcha"): r"人机验证|captcha", Phrase("a login"): r"login|passport|登录"}

Listing = dict[str, str | float | None]


class Skipped(Code):
    """Why entries on a page give no home."""

    ADVERT = "Left out adverts: {count}."
    PARKING = "Left out parking spaces: {count}."
    INCOMPLETE = "Left out entries without a price or an area: {count}."
    REPEAT = "Left out repeated listings: {count}."


@dataclass(frozen=True)
class Page:
    """The homes on a page, the entries passed over (by reason), and the next page's link."""

    listings: list[Listing]
    skipped: Counter[Skipped]
    next_link: str | None


def barrier(text: str) -> str | None:
    """Return "a captcha" or "a login" if a title or an address speaks of one."""
    return next((name for name, words in _BARRIERS.items() if re.search(words, text, re.I)), None)


def read_page(content: bytes, name: str) -> Page:
    """Parse a list of second-hand homes; ``name`` is what messages call the page."""
    if not content.strip():
        raise ValueError(
            tr("{name} is empty, not a list of homes. Save the page again.", name=name)
        )
    try:
        root = LexborHTMLParser(decode(content, errors="replace")[0])
    except ValueError:
        raise ValueError(
            tr("{name} is not a web page. Save the list as HTML only.", name=name)
        ) from None
    if not root.css(".sellListContent"):
        password = "login" if root.css("input[type=password]") else ""
        # An ordinary page has a login link too, so only its headings are evidence.
        if found := barrier(" ".join([*(node.text() for node in root.css("title, h1")), password])):
            raise ValueError(
                tr(
                    "{name} is {barrier} page, not a list of homes. "
                    "Open the list in your browser, save it, and collect the saved file.",
                    name=name,
                    barrier=found,
                )
            )
        raise ValueError(
            tr(
                "{name} is not a Lianjia list of homes. "
                "Use a page of second-hand listings (二手房).",
                name=name,
            )
        )

    listings, skipped = [], Counter[Skipped]()
    for item in root.css(".sellListContent > li"):
        if not item.css(".houseInfo"):
            skipped[Skipped.ADVERT] += 1
        elif "车位" in (details := _details(item)):
            skipped[Skipped.PARKING] += 1
        elif (listing := _listing(item, details))["total_price_wan"] and listing.get("area_m2"):
            listings.append(listing)
        else:
            skipped[Skipped.INCOMPLETE] += 1
    return Page(listings, skipped, _next_link(root))


def listings_table(listings: Iterable[Listing]) -> pd.DataFrame:
    """Return listings as a table, which has every column even if no home fills it."""
    dtypes = {column: dtype for column, (dtype, _) in _COLUMNS.items()}
    return pd.DataFrame(list(listings), columns=list(dtypes)).astype(dtypes)


def _text(item: LexborNode, selector: str) -> str | None:
    node = item.css_first(selector)
    return " ".join(node.text().split()) if node else None


def _details(item: LexborNode) -> str:
    """Join the descriptive fields with bars, leaving out the links, which are names of places."""
    boxes = [box.clone() for box in item.css(_DETAILS)]
    for box in boxes:
        box.strip_tags(["a"])
    text = "|".join(box.text(separator="|") for box in boxes).replace("/", "|")
    return unicodedata.normalize("NFKC", " ".join(text.split()))


def _listing(item: LexborNode, details: str) -> Listing:
    fields, rest = take_fields(details)
    # Here a bare 27层 is the building's height, not the home's floor.
    if "floor" in fields:
        fields.setdefault("storeys", fields["floor"])
    listing: Listing = {
        column: fields[name].wording if dtype == "object" else _number(fields[name].value)
        for column, (dtype, name) in _COLUMNS.items()
        if name in fields
    }
    if half := re.search("[上下]叠", rest):
        listing.setdefault("floor_level", half[0])

    price = take_fields(_text(item, ".totalPrice") or "")[0].get("price")
    title = item.css_first("div.title > a")
    url = title.attributes.get("href") if title else None
    code = re.search(r"(\w+)\.html", url or "")
    return listing | {
        "listing_id": code[1] if code else None,
        "title": _text(item, "div.title > a"),
        "estate": _text(item, f"{_DETAILS} a[href*='/xiaoqu/']"),
        "neighbourhood": _text(item, f"{_DETAILS} a[href*='/ershoufang/']"),
        "near_subway": int(bool(item.css(".subway"))),
        "total_price_wan": _number(price.value) if price else None,
        "url": url,
    }


def _number(value: str) -> float | None:
    """The number that a field starts with. A sum in 亿 is given in 万."""
    digits = re.match(r"\d+(\.\d+)?", value.replace(",", ""))
    return float(digits[0]) * (10_000 if "亿" in value else 1) if digits else None


def _next_link(root: LexborHTMLParser) -> str | None:
    for pager in root.css("[page-data][page-url]"):
        try:
            position = json.loads(pager.attributes["page-data"] or "")
            current, last = int(position["curPage"]), int(position["totalPage"])
        except (ValueError, KeyError, TypeError):
            continue
        if current < last:
            return (pager.attributes["page-url"] or "").replace("{page}", str(current + 1))
    return None
