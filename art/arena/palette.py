"""The colours that all of the arena's art shares."""

from enum import Enum

Rgb = tuple[float, float, float]


class Colour(Enum):
    STEEL = 0xA5AEB8
    BRIGHT_STEEL = 0xD5DAD9
    MAIL = 0x5C6373
    SHADOW = 0x261D28
    GOLD = 0xEDB13F
    CRIMSON = 0xC0392F
    WINE = 0x7B2430
    FLAME = 0xE8602F
    BLUE = 0x2C6A94
    CREAM = 0xF6E7C4
    LEATHER = 0x8A5230
    DARK_LEATHER = 0x513024
    BONE = 0xE9DAB4
    OLD_BONE = 0xB89F78
    RUST = 0xA3542E
    SHROUD = 0x5E4273
    SOULFIRE = 0x4DFFC0
    SANDSTONE = 0xB39E82
    GREYSTONE = 0x9A9186
    MORTAR = 0x63564A
    GRASS = 0x66873F
    DRY_GRASS = 0x7C9447

    @property
    def srgb(self) -> Rgb:
        red, green, blue = self.value.to_bytes(3, "big")
        return red / 255, green / 255, blue / 255

    @property
    def linear(self) -> Rgb:
        red, green, blue = (
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
            for part in self.srgb
        )
        return red, green, blue


SWATCHES_PER_ROW = 8


def swatch_cell(colour: Colour) -> tuple[int, int]:
    """Row, from the top, and column in the palette texture."""
    return divmod(list(Colour).index(colour), SWATCHES_PER_ROW)


def swatch_uv(colour: Colour) -> tuple[float, float]:
    row, column = swatch_cell(colour)
    return (column + 0.5) / SWATCHES_PER_ROW, 1 - (row + 0.5) / SWATCHES_PER_ROW
