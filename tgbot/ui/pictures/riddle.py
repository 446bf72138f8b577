"""A riddle. Its rows are the code (zeros while secret), the clues (marked if yes) and a footer."""

from PIL import ImageDraw

from tgbot.ui.language import Language
from tgbot.ui.pictures.canvas import CREAM, GOLD, WIDTH, Canvas
from tgbot.ui.pictures.cards import card_face
from tgbot.ui.pictures.lettering import lettering
from tgbot.ui.pictures.picture import Picture

CLUES_FROM, CLUE_HEIGHT, FOOTER_HEIGHT = 385, 78, 84
MARGIN, ANSWER_WIDTH, ROOM = 40, 92, 545
PANEL, YES, NO = "#083a3d", "#1c9a57", "#c62f3e"


def draw_riddle(t: Language, picture: Picture) -> Canvas:
    code, *clues, footer = picture.rows
    height = CLUES_FROM + CLUE_HEIGHT * len(clues) + FOOTER_HEIGHT
    canvas = Canvas(t, picture.title, height)
    for place, number in enumerate(code.numbers):
        canvas.stamp(card_face(t, number, 124), canvas.from_start(250 + 150 * place), 212)
    canvas.write(code.label, WIDTH // 2, 338, 26, CREAM)
    pen = ImageDraw.Draw(canvas.image)
    for at, clue in enumerate(clues):
        y = CLUES_FROM + CLUE_HEIGHT * at + CLUE_HEIGHT // 2
        pen.rounded_rectangle((MARGIN, y - 33, WIDTH - MARGIN, y + 33), 18, PANEL)
        canvas.write(t.digits(at + 1), canvas.from_start(MARGIN + 30), y, 32, GOLD)
        size = next((s for s in range(32, 20, -2) if lettering(clue.label, s).width <= ROOM), 20)
        canvas.name(clue.label, at, MARGIN + 60, y, size, ROOM, CREAM)
        x, half = canvas.from_start(WIDTH - MARGIN - 12 - ANSWER_WIDTH // 2), ANSWER_WIDTH // 2
        pen.rounded_rectangle((x - half, y - 23, x + half, y + 23), 23, YES if clue.marked else NO)
        canvas.write(t("picture.yes") if clue.marked else t("picture.no"), x, y, 28, CREAM)
    canvas.write(footer.label, WIDTH // 2, height - FOOTER_HEIGHT // 2 - 6, 24, "#9cc9be")
    return canvas
