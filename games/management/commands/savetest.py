from games.measure.scratch import Measurement


class Command(Measurement):
    help = "Compare the hand-written SQL and the unlocked save of a move with the ORM, on scratch data."
    job = "games.measure.saving.run"
    numbers = {"tables": (400, 4, 2000, "tables of four")}
