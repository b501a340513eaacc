"""The rolls and choices that are still open, worded as questions."""

from collections.abc import Callable

from attrs import evolve, field

from ledger.model.dice import Purpose, Thrower
from ledger.model.holdings import shown_name
from ledger.model.officer import row_number
from ledger.model.questions import Question
from ledger.model.warband import QuestionRaised
from ledger.streams import is_id
from ledger.text.language import N_, _
from ledger.value import NOT_IN_JSON, frozen_value
from projections.battle.injury_table import DODGER_NEEDS, SURGEON_NEEDS
from projections.book.house_terms import open_to_joiner
from projections.book.keys import pattern_of
from projections.book.view import key_in_words
from projections.replay.history import History
from projections.replay.world import Reader
from projections.warband.stakes import STAKES, death_in_words, figure_asked_for

PROMPTS = {
    "injury": N_("Roll on the injury table for {name}."),
    "surgeon": N_("Roll the Surgeon's die for {name}, or decline it."),
    "dodger": N_("Roll the Dodger's die for {name}, or decline it."),
    "further": N_("Roll on the club's further table for {name}, after injury result {result}."),
    "captor": N_("The club's injury table says that {name} is captured. By whom?"),
    "outcome": N_("What does result {result} of your injury table mean for {name}?"),
    "misses": N_("How many games must {name} miss for injury result {result}?"),
    "escape": N_("Roll for the escape of {name}."),
    "treasurer": N_("Roll the Treasurer's two dice for {name}."),
    "treasurer-injury": N_("The Treasurer's share for {name} waits for his own injury roll."),
    "joining": N_("Roll the joining die for {name}: a 6 gives him an ability."),
    "options": N_("Number the abilities from which {name} will get one."),
    "ability": N_("Settle which ability {name} gets."),
    "xp": N_("How much XP does {name} start with? The supplement gives no figure for his rank."),
    "officer": N_("Choose the captain of {name}: no rule decides between these officers."),
    "rarity": N_("Roll for the rarity of what {name} wants to buy."),
    "stock": N_("Roll for the stock of what {name} wants to buy."),
    "ship_luck": N_("How much Luck does your book award for freeing a ship of {name}?"),
    "recruiter": N_("Roll the Recruiter's die for {name}, or decline it."),
    "rank": N_("Settle the rank of candidate {candidate} for {name}."),
    "pattern": N_("Settle the kinds of list of candidate {candidate} for {name}."),
    "primary": N_("Settle the primary list of candidate {candidate} for {name}."),
    "secondary": N_("Settle the secondary list of candidate {candidate} for {name}."),
    "advance": N_("Roll the advance die for {name}."),
    "option": N_("Choose what the advance gives {name}."),
    "characteristic": N_("Choose the characteristic that {name} improves."),
    "lists": N_("Number six skill lists that {name} lacks."),
    "list": N_("Settle the skill list for {name}."),
    "skill": N_("Settle which skill {name} learns."),
    "scenario": N_("Roll the scenario die for {name}."),
    "gear": N_("Was the gear of {name} returned or kept?"),
    "luck": N_("How much Luck does your book award for freeing {name}?"),
}
AT_THE_GALLOWS = N_(
    "{name} is being hanged. Roll his Dodger's die: on {dodger}+ he lives. "
    "On less, or if you decline, he dies."
)


@frozen_value
class Owed:
    id: str
    warband: str
    subject: str
    """The name of the officer or warband that it concerns."""
    entry: int
    prompt: str
    need: str
    """The die's purpose, or the field of `answer` that settles it."""
    sides: int | None
    """Set if a die is owed."""
    optional: bool
    options: tuple[str, ...]
    battle: str | None
    warband_id: str = field(metadata=NOT_IN_JSON, eq=False)
    subject_id: str = field(metadata=NOT_IN_JSON, eq=False)
    procedure: str = field(metadata=NOT_IN_JSON, eq=False)
    dice_due: int = field(metadata=NOT_IN_JSON, eq=False)
    """How many dice are thrown together to answer it."""
    program_rolled: bool = field(metadata=NOT_IN_JSON, eq=False)
    """The program threw the last of its dice so far."""
    warning: str = field(default="", eq=False)
    """Which faces kill the man, by the club's table. A receipt's questions leave it empty."""
    figure: str | None = field(default=None, metadata=NOT_IN_JSON, eq=False)
    """The key under which the club's book can remember its answer."""

    @property
    def in_full(self) -> str:
        """As it is put to whoever answers it."""
        return f"{self.prompt} {self.warning}".strip()

    @property
    def from_the_book(self) -> bool:
        """Its answer is a figure of the base rulebook, which the club's book can remember."""
        return self.figure is not None

    @property
    def figure_in_words(self) -> str:
        return key_in_words(self.figure or "")

    @property
    def makes_a_house_rule(self) -> bool:
        """Then only the referee may have the answer remembered."""
        return bool(self.figure and (pattern := pattern_of(self.figure)) and pattern.house)

    @property
    def waits(self) -> bool:
        """It takes no answer of its own, and settles itself once another question is answered."""
        return self.need == "treasurer-injury"


def prompt(question: Question, name: Callable[[str], str]) -> str:
    state, subject = question.state, name(question.subject)
    if "candidate" in state and question.need in ("options", "ability"):
        subject = _("candidate {n} for {warband}", n=state["candidate"], warband=subject)
    values = {
        "name": subject,
        "result": row_number(state.get("result") or 0),
        "candidate": state.get("candidate"),
        "surgeon": SURGEON_NEEDS,
        "dodger": DODGER_NEEDS,
    }
    if question.procedure == "hanging":
        return _(AT_THE_GALLOWS, **values)
    asked = _(PROMPTS[question.need], **values)
    if question.need in STAKES:
        asked += " " + _(STAKES[question.need], **values)
    if question.need in ("rarity", "stock") and (terms := state.get("terms")):
        asked += " " + _("Wanted: {item}.", item=shown_name(terms["name"]))
        asked += " " + _(
            "Rarity {rarity}. If it is on offer, it is bought at {price} apiece.",
            rarity=terms["rarity"],
            price=terms["price"],
        )
    # A table that the book lacks is looked up by the face, which may be from an earlier entry.
    faces = [str(die.face) for die in question.dice if die.purpose == question.need and not question.die]
    faces = [key.rpartition(".")[2]] if (key := state.get("looks_up")) else faces
    return f"{asked} {_('The die showed: {faces}.', faces=', '.join(faces))}" if faces else asked


def owed_in_words(asked: str) -> str:
    """The line of an entry that leaves this question open."""
    return _("Owed: {prompt}", prompt=asked)


def answered_since() -> str:
    """For an entry that did nothing but leave a question."""
    return _("What it left owed has been settled since.")


def describe(question: Question, warband: str, name: Callable[[str], str]) -> Owed:
    return Owed(
        id=question.id,
        warband=name(warband),
        subject=name(question.subject),
        entry=question.entry,
        prompt=prompt(question, name),
        need=question.need,
        sides=question.die.sides if question.die else None,
        optional=bool(question.die and question.die.optional),
        options=tuple(name(option) if is_id(option) else option for option in question.options),
        battle=name(question.battle) if question.battle else None,
        warband_id=warband,
        subject_id=question.subject,
        procedure=question.procedure,
        dice_due=_dice_due(question),
        program_rolled=bool(question.dice) and question.dice[-1].source is not Thrower.TABLE,
        figure=figure_asked_for(question),
    )


def _dice_due(question: Question) -> int:
    if question.die is Purpose.TREASURER:
        return question.die.most - len(question.dice)
    return 1 if question.die else 0


def owed_by(reader: Reader, warband: str) -> list[Owed]:
    questions = reader.warband(warband).owed.values()
    return [_with_its_stake(reader, warband, _by_todays_book(reader, warband, each)) for each in questions]


def _with_its_stake(reader: Reader, warband: str, question: Question) -> Owed:
    """Only the book tells which faces kill, and a receipt or the log has no book at hand."""
    owed = describe(question, warband, reader.name)
    return evolve(owed, warning=death_in_words(question, reader.campaign.book))


def _by_todays_book(reader: Reader, warband: str, question: Question) -> Question:
    """A choice of abilities is judged when it is made, so it offers those that are legal now."""
    if question.need not in ("options", "ability") or question.die:
        return question
    return evolve(question, options=tuple(map(str, open_to_joiner(reader, warband))) or question.options)


def every_prompt(history: History) -> list[str]:
    """Of all the questions ever raised. The log leaves out those that were answered at once."""
    events = history.ledger.between(-1, history.head.entry, QuestionRaised)
    return [prompt(e.fact.question, history.now().name) for e in events if type(e.fact) is QuestionRaised]
