from games.measure.scratch import Measurement


class Command(Measurement):
    help = "Play matches on a scratch site while killing its parts, then check that nothing was lost."
    job = "games.measure.faults.run"
    numbers = {
        "faults": (200, 1, 2000, "faults"),
        "tables": (4, 1, 50, "tables at once"),
        "seed": (1, 0, 10**6, "seed"),
    }
