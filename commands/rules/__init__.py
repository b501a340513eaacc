"""The supplement's rules. Importing a module registers its commands, so list each new one here."""

from commands.rules import (
    answer,
    battle,
    captivity,
    corrections,
    experience,
    founding,
    gold,
    hiring,
    injury,
    luck,
    succession,
    turn,
)

__all__ = [
    "answer",
    "battle",
    "captivity",
    "corrections",
    "experience",
    "founding",
    "gold",
    "hiring",
    "injury",
    "luck",
    "succession",
    "turn",
]
