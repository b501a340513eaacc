"""Former Russian names of terms, by their English names. Old rosters and scripts hold them."""

FORMER_NAMES = {
    "Checkpoint": ("Контрольная метка",),
    "dead": ("погиб",),
    "dismissed": ("уволен",),
    "wounded": ("ранен",),
    "ruling": ("решение",),
    "pattern die": ("кубик сочетания списков",),
    "How long a rapier's Luck lasts": ("Сколько живёт Удача рапиры",),
    "When soldiers reload": ("Когда солдаты перезаряжают",),
}
