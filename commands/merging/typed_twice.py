"""Besides games and turns, what may have been typed in both copies: a hire, an answer, a purchase."""

from attrs import evolve

from commands.merging.accounts import GAME_COMMANDS, game_filled_in, used_dice, with_dice_of
from commands.merging.outcome import Outcome
from commands.merging.twin_keys import Pair, days_apart, pairs
from commands.merging.views import Choice
from commands.past.precedent import answers_in
from ledger.model.warband import QuestionRaised
from ledger.text.language import N_, _
from ledger.text.phrases import Phrase

_EITHER = Choice.OURS, Choice.THEIRS
_OR_BOTH = *_EITHER, Choice.BOTH
_KINDS = {
    "warband": (N_("A warband of this name was founded in both copies."), _EITHER),
    "answer": (N_("The same question was answered in both copies, differently."), _EITHER),
    "key": (N_("Two different entries were sent with the same key."), _OR_BOTH),
    "hire": (N_("A likely double: an officer of this name was hired in both copies."), _OR_BOTH),
    "award": (N_("A likely double: the same award was typed in both copies."), _OR_BOTH),
    "setting": (N_("This was set differently in the two copies. If both stand, the later holds."), _OR_BOTH),
    "deed": (N_("A likely double: the same thing was typed in both copies, within a week."), _OR_BOTH),
}
_MAY_HAPPEN_TWICE = ("hire", "award", "deed")
"""For the other kinds, twins that say the same are one thing without a question."""


def settle_newcomers(outcome: Outcome) -> None:
    """They come first, since who is who decides what else is the same."""
    for kinds in ["warband"], ["key"], ["hire"]:
        _settle_all(outcome, kinds)


def settle_doubles(outcome: Outcome) -> None:
    _settle_all(outcome, ["answer", "award", "setting", "deed"])


def join(outcome: Outcome, one: int, other: int, choice: Choice) -> None:
    """Makes one thing of our entry and theirs, and of the answers that each has had."""
    stays, gone = (one, other) if choice is Choice.OURS else (other, one)
    sides = {one: outcome.ours, other: outcome.theirs}
    kept, spare, redirects = outcome.version(stays), outcome.version(gone), outcome.redirects([(gone, stays)])
    ours, theirs = (_answers(outcome, n, outcome.alone(sides[n])) for n in (one, other))
    answered, repeated = (ours, theirs) if stays == one else (theirs, ours)
    dice = [{(die.purpose, die.face) for _event, die in used_dice(each)} for each in (kept, spare)]
    is_one_throw = dice[0] <= dice[1] or dice[1] <= dice[0]
    waits_for = {
        redirects.question(e.fact.question.id) for e in kept.events if type(e.fact) is QuestionRaised
    }
    if kept.steps[0].command["do"] in GAME_COMMANDS:
        outcome.versions[stays] = game_filled_in(kept, spare, redirects)
    elif waits_for and not answered and is_one_throw and _kinds(outcome, stays) == _kinds(outcome, gone):
        steps = (
            evolve(step, command=told.command | step.command, names=told.names | step.names)
            for step, told in zip(kept.steps, spare.steps, strict=True)
        )
        outcome.versions[stays] = with_dice_of(evolve(kept, steps=tuple(steps)), spare, redirects)
    outcome.join(Phrase.TYPED_IN_BOTH, stays, gone)
    (outcome.earliest if days_apart(kept, spare) and not waits_for else outcome.places)[other] = one
    ours, theirs = ({redirects.question(asked): n for asked, n in each.items()} for each in (ours, theirs))
    for asked, answer in repeated.items():
        if (asked := redirects.question(asked)) in ours and asked in theirs:
            join(outcome, ours[asked], theirs[asked], choice)
        elif kept.steps[0].command["do"] not in GAME_COMMANDS and not (asked in waits_for and is_one_throw):
            _drop_answer(outcome, answer, outcome.alone(sides[gone]))


def _kinds(outcome: Outcome, number: int) -> list[str]:
    return [step.command["do"] for step in outcome.version(number).steps]


def _answers(outcome: Outcome, asker: int, among: list[int]) -> dict[str, int]:
    """By the id of the question."""
    given = ((asked, n) for n in among for asked in answers_in(outcome.version(n).events))
    return {asked: n for asked, n in given if asked.startswith(f"{asker}-")}


def _drop_answer(outcome: Outcome, answer: int, among: list[int]) -> None:
    """The entry that stays has said this itself, or has a die that does not ask it."""
    for following in _answers(outcome, answer, among).values():
        _drop_answer(outcome, following, among)
    outcome.amend(Phrase.TYPED_IN_BOTH, {answer: ()})
    outcome.notes.append(
        _("#{n} answers an entry that gave way to its twin, and so does not count.", n=answer)
    )


def _settle_all(outcome: Outcome, kinds: list[str]) -> None:
    ours, theirs = outcome.alone(outcome.ours), outcome.alone(outcome.theirs)
    for pair in pairs(outcome, kinds, ours, theirs, outcome.redirects()):
        if outcome.paired.isdisjoint(pair[1:]) and outcome.stands(pair.one) and outcome.stands(pair.other):
            _settle(outcome, pair)


def _settle(outcome: Outcome, pair: Pair) -> None:
    kind, one, other = pair
    prompt, choices = _KINDS[kind]
    is_game = "battle" in _kinds(outcome, one) and "battle" in _kinds(outcome, other)
    if kind not in _MAY_HAPPEN_TWICE and outcome.say_the_same(outcome.version(one), outcome.version(other)):
        stays, spare = sorted((one, other), key=outcome.typed)
        choice: Choice | None = Choice.OURS if stays == one else Choice.THEIRS
        said = _(
            "#{spare} repeats #{n}, which was typed in the other copy. It counts once.", spare=spare, n=stays
        )
        outcome.notes.append(said)
    elif is_game:  # It is asked about as a game, together with its aftermath.
        return
    else:
        choice = outcome.ask(f"{kind}-{one}", _(prompt), [one], [other], *choices)
    if choice is Choice.BOTH:
        outcome.keep_apart(one, other)
    elif choice:
        join(outcome, one, other, choice)
    else:
        outcome.paired |= {one, other}
