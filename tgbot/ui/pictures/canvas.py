"""A green felt background to draw on, with positions mirrored for right-to-left languages."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from tgbot.ui.language import Language
from tgbot.ui.pictures.lettering import drawable, lettering

WIDTH = 800
TITLE_HEIGHT = 110
CREAM, GOLD = "#fdf6e3", "#ffcf5c"


@lru_cache(maxsize=8)
def _felt(height: int) -> Image.Image:
    glow = Image.radial_gradient("L").resize((WIDTH, height), Image.Resampling.BILINEAR)
    felt = ImageOps.colorize(glow, black="#17756b", white="#082f33")
    ImageDraw.Draw(felt).rounded_rectangle(
        (14, 14, WIDTH - 15, height - 15), 22, outline="#5fa596", width=2
    )
    return felt


class Canvas:
    def __init__(self, t: Language, title: str, height: int) -> None:
        self.t = t
        self.image = _felt(height).copy()
        self.write(title, WIDTH // 2, TITLE_HEIGHT // 2 + 10, 44, GOLD)

    def from_start(self, x: int) -> int:
        """The position that lies `x` from the left edge, or from the right one in Persian."""
        return WIDTH - x if self.t.right_to_left else x

    def stamp(self, sprite: Image.Image, x: int, y: int) -> None:
        self.image.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2), sprite)

    def write(self, text: str, x: int, y: int, size: int, colour: str, room: int = WIDTH) -> None:
        self._ink(lettering(text, size, room), x, y, colour)

    def name(
        self, name: str, seat: int, start: int, y: int, size: int, room: int, colour: str
    ) -> None:
        """Draw a player's name, beginning `start` pixels from the edge where reading starts."""
        mask = lettering(self.legible(name, seat), size, room)
        self._ink(mask, self.from_start(start + mask.width // 2), y, colour)

    def legible(self, name: str, seat: int) -> str:
        return drawable(name) or self.t("picture.player", number=seat + 1)

    def _ink(self, mask: Image.Image, x: int, y: int, colour: str) -> None:
        self.image.paste(colour, (x - mask.width // 2, y - mask.height // 2), mask)

    def jpeg(self) -> bytes:
        # Telegram turns every photo into a JPEG anyway, and PNG takes ten times as long.
        file = BytesIO()
        self.image.save(file, "JPEG", quality=88)
        return file.getvalue()
