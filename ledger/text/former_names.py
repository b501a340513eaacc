"""Former Russian names of terms, by their English names. Saved rosters hold them."""

FORMER_NAMES = {
    "Checkpoint": ("Контрольная метка",),
    "dead": ("погиб",),
    "dismissed": ("уволен",),
    "wounded": ("ранен",),
}
