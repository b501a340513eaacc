"""The calls that say how things stand: sheets, what is owed, the book and the rules."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any, Literal, overload

from keelbook.calls import Calls
from ledger.model.campaign import ability_pool, nation_pool
from ledger.model.vocabulary import Ability, Nation, not_one_of
from projections.replay.history import Moment
from projections.replay.live import kept, until_the_next_entry
from projections.replay.points import At, Cutter, moment_of, read_point
from projections.warband.owed import Owed, owed_by
from projections.warband.sheet import Sheet, sheet_at, sheets_at

if TYPE_CHECKING:
    from projections.battle.account import Account
    from projections.battle.battles import BattleRecord
    from projections.battle.briefing import Briefing, OpenBattle
    from projections.battle.lineup import Lineup
    from projections.battle.tabletop_result import TableResult
    from projections.book.house_terms import HouseTerms
    from projections.book.view import Book
    from projections.chronicle.overview import Overview
    from projections.chronicle.stages import Stage
    from projections.league.points import LeaguePoints
    from projections.league.rating import Rating
    from projections.replay.lateness import EarlierPlace
    from projections.rulebook.views import Rulebook
    from projections.warband.candidates import Recruiting
    from projections.warband.differences import Difference
    from projections.warband.statements import Statement, Succession
    from projections.warband.timeline import Timeline


class Reading(Calls):
    def name(self) -> str:
        """The campaign's name, or its file's if it was never given one."""
        with self._connection.history() as history:
            return history.now().campaign.name or self._connection.path.stem

    def warbands(self) -> list[str]:
        """Their names, in the order founded."""
        with self._connection.history() as history:
            return list(history.now().campaign.warbands.values())

    def sheet(self, warband: str, at: At = None, *, as_known: bool = False) -> Sheet:
        """The warband at a point, corrections applied; or, `as_known`, as it was believed to be then."""
        with self._connection.history() as history:
            point = read_point(at)
            return sheet_at(*moment_of(history, warband, point, as_known), point, as_known=as_known)

    def sheets(self) -> list[Sheet]:
        """Today's, in the order founded, the retired included."""
        with self._connection.history() as history:
            history.load_story()  # Sheets are kept live only beside it.
            return list(until_the_next_entry(history.now(), sheets_at))

    def overview(self) -> Overview:
        """Today's turn, standings, battles and disputes, without the rest of the chronicle."""
        from projections.chronicle.overview import overview

        with self._connection.history() as history:
            history.load_story()
            return until_the_next_entry(history.now(), overview)

    def timeline(self, warband: str, at: At = None, *, as_known: bool = False) -> Timeline:
        """The points at which the warband's sheet changes, in the order played, and where `at` falls."""
        from projections.warband.timeline import timeline

        with self._connection.history() as history:
            return timeline(*moment_of(history, warband, read_point(at), as_known))

    def diff(self, warband: str, first: At, second: At) -> Difference:
        from projections.warband.differences import difference

        with self._connection.history() as history:
            band = moment_of(history, warband, None)[1]
            cut = Cutter(history, band).cut
            return difference(
                Moment(history, cut(read_point(first))), Moment(history, cut(read_point(second))), band
            )

    def owed(self) -> list[Owed]:
        with self._connection.history() as history:
            now = history.now()
            return [owed for warband in now.campaign.warbands for owed in owed_by(now, warband)]

    @overload
    def why(
        self, warband: str, figure: Literal["gold", "luck"], at: At = None, *, as_known: bool = False
    ) -> Statement: ...
    @overload
    def why(
        self, warband: str, figure: Literal["captain"], at: At = None, *, as_known: bool = False
    ) -> Succession: ...
    @overload
    def why(
        self, warband: str, figure: Literal["rating"], at: At = None, *, as_known: bool = False
    ) -> Rating: ...
    @overload
    def why(
        self, warband: str, figure: Literal["points"], at: At = None, *, as_known: bool = False
    ) -> LeaguePoints: ...
    def why(
        self, warband: str, figure: str, at: At = None, *, as_known: bool = False
    ) -> Statement | Succession | Rating | LeaguePoints:
        from projections.league.points import why_points
        from projections.league.rating import why_rating
        from projections.warband.statements import statement, succession

        if figure not in (known := ("gold", "luck", "captain", "rating", "points")):
            raise not_one_of(figure, known)
        with self._connection.history() as history:
            moment, band = moment_of(history, warband, read_point(at), as_known)
            if figure == "points":
                return why_points(moment, band)
            if figure == "rating":
                return why_rating(moment, band)
            return succession(moment, band) if figure == "captain" else statement(moment, band, figure)

    def book(self) -> Book:
        """The figures of the base rulebook that the club has recorded, and those that it could."""
        from projections.book.view import book_of

        with self._connection.history() as history:
            return kept(history.now(), book_of, lambda now: book_of(now.campaign))

    def abilities(self) -> tuple[Ability, ...]:
        """Those that can be had in this campaign."""
        with self._connection.history() as history:
            return ability_pool(history.now().campaign)

    def nations(self) -> tuple[Nation, ...]:
        """Those under which a warband can be founded: the supplement's, then the club's own."""
        with self._connection.history() as history:
            return nation_pool(history.now().campaign)

    def house_terms(self) -> HouseTerms:
        """The club's own nations and abilities, and the abilities that it bans."""
        from projections.book.house_terms import house_terms_of

        with self._connection.history() as history:
            return kept(history.now(), house_terms_of, lambda now: house_terms_of(now.campaign))

    def battles(self, at: At = None) -> list[BattleRecord]:
        """Every battle, oldest first, with its figures and the sides that have confirmed them."""
        from projections.battle.battles import battles

        with self._connection.history() as history:
            return list(
                until_the_next_entry(Moment(history, Cutter(history, None).cut(read_point(at))), battles)
            )

    def stage(self, battle: str) -> Stage:
        """The whole campaign after that battle: the standings, and what changed for each warband."""
        from projections.chronicle.stages import stage

        with self._connection.history() as history:
            return stage(history, battle)

    def candidates(self, warband: str) -> Recruiting:
        """This turn's candidates for hire, and the Recruiter's rerolls."""
        from projections.warband.candidates import recruiting

        with self._connection.history() as history:
            return recruiting(*moment_of(history, warband, None))

    def briefing(
        self, warbands: Sequence[str] = (), *, battle: str | None = None, terrain: str | None = None
    ) -> Briefing:
        """What is active and what is off for each side of a recorded `battle`, or of a coming one."""
        from projections.battle.briefing import briefing

        with self._connection.history() as history:
            return briefing(history, warbands, battle, terrain)

    def open_battles(self) -> tuple[OpenBattle, ...]:
        """Those that are started and have no result yet."""
        from projections.battle.briefing import open_battles

        with self._connection.history() as history:
            return open_battles(history.now())

    def rolled_scenarios(self) -> tuple[tuple[tuple[str, ...], str], ...]:
        """Those that are not played yet, each after the ids of its sides."""
        from projections.battle.briefing import rolled_scenarios

        with self._connection.history() as history:
            return rolled_scenarios(history.now())

    def played_earlier(self, day: date, warbands: Collection[str] | None = None) -> EarlierPlace | None:
        """Where a game of that day belongs, unless at the end. `warbands` are the ids of its sides."""
        from projections.replay.lateness import played_earlier

        with self._connection.history() as history:
            return played_earlier(history.story, day, warbands)

    def lineup(self, as_of: str) -> Lineup:
        """The sheets and the book by which a late game with that `as_of` is decided."""
        from projections.battle.lineup import lineup

        with self._connection.history() as history:
            return lineup(history, as_of)

    def account(self, battle: str, shown_at: int | None = None) -> Account:
        """What was given so far for the battle with that id, and the sheets that went into it."""
        from projections.battle.account import account

        with self._connection.history() as history:
            return account(history, battle, shown_at)

    def twin(self, warbands: Sequence[str], turn: int | None = None) -> str | None:
        """The id of the battle that the warbands with these ids already have in that turn, or in this one."""
        from projections.battle.same_game import recorded_game

        with self._connection.history() as history:
            now = history.now()
            found = recorded_game(now, turn or now.campaign.turn, warbands)
            return found.id if found else None

    def at_table(self, command: Mapping[str, Any]) -> TableResult:
        """A table helper's result under the club's readings. To keep it, `record` it with a battle."""
        from keelbook.tabletop import at_table

        with self._connection.history() as history:
            return at_table(command, history.now().campaign.readings)

    def rules(self) -> Rulebook:
        """The rules as they are applied, with the readings in force."""
        from projections.rulebook.views import rulebook

        with self._connection.history() as history:
            return kept(history.now(), rulebook, lambda now: rulebook(now.campaign))
