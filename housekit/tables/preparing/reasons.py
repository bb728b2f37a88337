"""Why a row or a column is left out, and what else the preparation has to say."""

from housekit.tables.notes import Code


class Reason(Code):
    """The codes of the notes in a ``Prepared``."""

    NO_PRICE = "no price"
    NOT_POSITIVE = "price of zero or less"
    NOT_A_PRICE = "a token or mistyped price, out of all proportion to the home"
    REPEATED = "repeated listing"

    INDEX = "a running index"
    IDENTIFIER = "an identifier"
    WEB_ADDRESS = "addresses of web pages"
    FREE_TEXT = "free text"
    PERSONAL = "people's names or contact details"
    BEGINNING_ONLY = "only its beginning is used"
    EMPTY = "empty"
    SPARSE = "filled in only {filled} of {rows:,} rows"
    CONSTANT = "the same in every row"
    SUMMARY = "filled only in the top rows, like a summary pasted beside the table"
    UNPACKED = "unpacked into columns of its own"
    SAME_DATE = "it repeats the date of sale"
    REQUESTED = "left out on request"

    SHARE = "gives the price away: it is a copy or a fixed share of the price"
    FUNCTION = "gives the price away: it is a function of the price"
    FUNCTION_WITH = "gives the price away: it is a function of the price and '{column}'"
    QUOTES = "gives the price away: it quotes the price"
    BANDS = "gives the price away: its values are bands of the price"
    FORMULA = "gives the price away: it follows from {formula}"
    OTHER_FORM = "gives the price away: it is the same price in another form"
    WORKED_OUT = "gives the price away: it was worked out from the price"

    ROWS_LEFT_OUT = "Left out {lines:lines}: {reason}."
    AS_CATEGORY = "Column '{column}' is used as a category, not as a quantity."
    BEGINNINGS = "Many cells of '{column}' begin alike, which gives the groupings {names:quoted 6}."
    SAME_HOME = (
        "{rows:count row} may describe the same home or sale as another row. They are kept, "
        "and belong on the same side of a split."
    )
    ODD_PRICE = (
        "Check the price on {lines:lines}: it is over 100 times "
        "larger or smaller than the median, and may be a slip or in another unit."
    )
