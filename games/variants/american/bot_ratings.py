"""From `python -m games.measure.cast ratings`. Players' ratings follow from these, so a change moves them all."""

BOT_RATINGS = {
    "american": {
        "chick": 920,
        "dodo": 1080,
        "magpie": 1550,
        "puffin": 1500,
        "swan": 1580,
        "swallow": 1580,
        "penguin": 1590,
        "raven": 1600,
        "eagle": 1700,
    }
}
