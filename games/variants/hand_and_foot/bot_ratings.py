"""From `python -m games.measure.cast ratings`. Players' ratings follow from these, so a change moves them all."""

BOT_RATINGS = {
    "hand-and-foot": {
        "chick": 590,
        "dodo": 910,
        "magpie": 1370,
        "puffin": 1500,
        "swan": 1460,
        "swallow": 1520,
        "penguin": 1480,
        "raven": 1560,
        "eagle": 1600,
    }
}
