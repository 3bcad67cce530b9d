"""The tick boxes and other signs that symbol fonts draw in place of letters."""

# "❑" is far more often a bullet than a choice, so it is no "☐".
SIGNS = {
    "wingdings": {"☒": "xýþ¤¥", "☐": "op¨¡¢", "❑": "qr", "✓": "ü", "✗": "û", "•": "l§\x9f"},
    "wingdings 2": {"☒": "QRSTUV\x9c\x9d\x9e", "☐": "£*)05\x99\x9a", "✓": "P", "✗": "O"},
    "webdings": {"☐": "c", "✓": "a", "✗": "r"},
    "symbol": {"•": "·", "≤": "£", "≥": "³", "±": "±", "×": "´", "°": "°", "®": "Òâ", "™": "Ôä"},
}
PRIVATE_USE = 0xF000
"""Word writes a symbol either as the letter that it replaces, or as that letter plus this."""
_TABLES = {
    font: {
        ord(letter) + shift: sign
        for sign, letters in signs.items()
        for letter in letters
        for shift in (0, PRIVATE_USE)
    }
    for font, signs in SIGNS.items()
}
_BARE_BOXES = str.maketrans("\uf0fe\uf0fd\uf078\uf0a8\uf06f", "☒☒☒☐☐")
"""Wingdings' boxes, which keep their numbers where an export has lost the font's name."""


def as_drawn(text: str, font: str) -> str:
    """Character for character. Words are left alone: no one writes them in symbols on purpose."""
    if table := _TABLES.get(font.lower()):
        return text.translate(table) if len(text.strip()) == 1 else text
    return text if text.isascii() else text.translate(_BARE_BOXES)
