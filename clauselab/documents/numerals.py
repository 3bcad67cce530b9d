"""The labels of numbered lists."""

ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty"""
ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth
    fortieth fiftieth"""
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


def spelled(number: int, words: str) -> str:
    """Such as "Twenty-one", from `CARDINALS` or `ORDINALS`."""
    if not 0 < number < 60:
        return str(number)
    tens, units = divmod(number, 10)
    if number <= 20 or not units:
        return words.split()[number - 1 if number <= 20 else 17 + tens].capitalize()
    return f"{spelled(10 * tens, CARDINALS)}-{spelled(units, words).lower()}"
