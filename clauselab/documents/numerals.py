"""Numbers as words and as the labels of lists."""

ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_VALUES = (*range(20), *range(20, 100, 10))
_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy
    eighty ninety"""
_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
    thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth"""
CARDINALS = dict(zip(_CARDINALS.split(), _VALUES, strict=True))
ORDINALS = dict(zip(_ORDINALS.split(), _VALUES, strict=True))
LARGEST = 4000


def roman(number: int) -> str:
    if not 0 < number < LARGEST:
        return str(number)
    numeral = ""
    for value, letters in ROMAN:
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral


def letter(number: int) -> str:
    """As lawyers count: after z come aa, bb and cc."""
    if not 0 < number < LARGEST:
        return str(number)
    rounds, index = divmod(number - 1, 26)
    return chr(ord("a") + index) * (rounds + 1)


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else suffix}"


def spelled(number: int, words: dict[str, int]) -> str:
    """Such as "Twenty-one", from `CARDINALS` or `ORDINALS`."""
    if not 0 < number < 100:
        return str(number)
    if number in _VALUES:
        return list(words)[_VALUES.index(number)].capitalize()
    return f"{spelled(number - number % 10, CARDINALS)}-{spelled(number % 10, words).lower()}"
